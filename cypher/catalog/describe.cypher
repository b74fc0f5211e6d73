MATCH (record:GlofinRecord {id: $id}) SET record.details = $details
