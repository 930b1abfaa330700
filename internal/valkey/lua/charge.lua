-- Charges the account in KEYS[1], as internal/quota/account.go does, and returns
-- {charged, now, day, searches, pages, paid until}. ARGV holds the searches and
-- their limit, the pages and their limit (-1 for none), and the call's share of
-- the rate. Times are microseconds.
local now, today = time[1] * 1e6 + time[2], math.floor(time[1] / 86400)
local stored = redis.call('HMGET', KEYS[1], 'day', 'searches', 'pages', 'paid')
local day, searches, pages = tonumber(stored[1]) or 0, tonumber(stored[2]), tonumber(stored[3])
local paid, share = math.max(tonumber(stored[4]) or 0, now), tonumber(ARGV[5])
if today > day then
  day, searches, pages = today, 0, 0
end

local function passes(used, more, limit)
  return tonumber(limit) >= 0 and tonumber(more) > 0 and used + more > tonumber(limit)
end
if passes(searches, ARGV[1], ARGV[2]) or passes(pages, ARGV[3], ARGV[4]) or passes(paid - now, share, 60e6) then
  return {0, now, day, searches, pages, paid}
end

searches, pages, paid = searches + ARGV[1], pages + ARGV[3], paid + share
redis.call('HSET', KEYS[1], 'day', day, 'searches', searches, 'pages', pages, 'paid', paid)
redis.call('EXPIRE', KEYS[1], 2 * 86400)
return {1, now, day, searches, pages, paid}
