MATCH (record:GlofinRecord {id: $id}) DELETE record
