package valkey

import (
	"context"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/pace/pacetest"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/quota/quotatest"
	"github.com/okur-reader/okur/internal/valkey/valkeytest"
)

func TestPace(t *testing.T) {
	server := valkeytest.New(t)
	pacetest.Run(t, func(t *testing.T) pace.Store { return openOnTestClock(t, server) })
}

func TestQuota(t *testing.T) {
	server := valkeytest.New(t)
	quotatest.Run(t, func(t *testing.T) quota.Store { return openOnTestClock(t, server) })
}

// openOnTestClock returns a client whose scripts read the test's clock in place
// of the server's, so that a real server can be taken through days.
func openOnTestClock(t *testing.T, server *valkeytest.Server) *Client {
	dial := func(ctx context.Context) (redis.Conn, error) {
		conn, err := dialer(server.URL)(ctx)
		return clockConn{conn}, err
	}
	client, _ := open(dial, newScripts("local time = redis.call('HMGET', 'clock', 's', 'us')\n"), nil)
	t.Cleanup(func() {
		if !client.Up() {
			t.Error("a call to the store failed")
		}
		client.Close()
		server.Do("FLUSHALL")
	})
	return client
}

type clockConn struct{ redis.Conn }

func (c clockConn) Do(command string, args ...any) (any, error) {
	if command != "" { // the pool's way to flush
		now := time.Now()
		if err := c.Send("HSET", "clock", "s", now.Unix(), "us", now.Nanosecond()/1000); err != nil {
			return nil, err
		}
	}
	return c.Conn.Do(command, args...)
}
