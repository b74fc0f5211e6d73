SHOW TRANSACTIONS YIELD transactionId, database, metaData
WHERE database = $database AND metaData.glofin = $role
RETURN transactionId
