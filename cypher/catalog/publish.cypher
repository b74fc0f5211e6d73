MATCH (record:GlofinRecord {id: $id})
SET record.state = 'current', record.details = $details, record.attachment = $attachment
