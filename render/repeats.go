package render

import (
	"crypto/sha256"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A page that repeats a request is polling. The first two are sent. Later ones get
// the first response again, since several parts of an app may need one file.
// Past maxRepeatsAnswered they get no response, which stops the polling.
const (
	maxRepeatsSent     = 2
	maxRepeatsAnswered = 20
)

// repeats groups the requests of one page into series of equal ones.
type repeats struct {
	mu     sync.Mutex
	series map[[sha256.Size]byte]*series
}

type series struct {
	asked    int // guarded by the lock of repeats
	answered chan struct{}
	once     sync.Once
	first    *response
}

// add returns the request's series and its place in it, counted from 1.
func (r *repeats) add(request *http.Request, body []byte) (s *series, nth int) {
	var question strings.Builder
	question.WriteString(request.Method + " " + request.URL.RawQuery + "\n")
	_ = request.Header.Write(&question)
	question.Write(body)
	key := sha256.Sum256([]byte(request.URL.Host + request.URL.Path + "\n" + withoutCacheBusters(question.String(), time.Now())))

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.series == nil {
		r.series = map[[sha256.Size]byte]*series{}
	}
	if s = r.series[key]; s == nil {
		s = &series{answered: make(chan struct{})}
		r.series[key] = s
	}
	s.asked++
	return s, s.asked
}

func (s *series) record(response *response) {
	s.once.Do(func() {
		s.first = response
		close(s.answered)
	})
}

func (s *series) replay() *response {
	<-s.answered
	return s.first
}

var longNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b0\.\d{10,}|\d{10,}`) })

// withoutCacheBusters removes the present time and the output of Math.random.
// Other long numbers are ids or page cursors, and tell requests apart.
func withoutCacheBusters(text string, now time.Time) string {
	return longNumber().ReplaceAllStringFunc(text, func(number string) string {
		if strings.HasPrefix(number, "0.") {
			return ""
		}
		value, _ := strconv.ParseInt(number, 10, 64)
		for _, moment := range []time.Time{time.Unix(value, 0), time.UnixMilli(value)} {
			if now.Sub(moment).Abs() < runLimit {
				return ""
			}
		}
		return number
	})
}
