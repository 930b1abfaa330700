-- Takes ARGV[2] searches and ARGV[3] pages off the account in KEYS[1], if its
-- day is still ARGV[1].
local stored = redis.call('HMGET', KEYS[1], 'day', 'searches', 'pages')
if stored[1] == ARGV[1] then
  redis.call('HSET', KEYS[1], 'searches', math.max(stored[2] - ARGV[2], 0), 'pages', math.max(stored[3] - ARGV[3], 0))
end
return {}
