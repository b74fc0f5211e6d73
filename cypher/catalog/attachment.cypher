MATCH (record:GlofinRecord {id: $id}) RETURN record.attachment AS attachment
