// Never committed: the open transaction holds the node's write lock.
MATCH (lock:GlofinLock) SET lock.held = true
