package reader

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/reader/document"
)

// An Outcome says how a read ended. The values are stable.
type Outcome string

// The outcomes. docs/api.md says when each is given and what to do about it.
const (
	OK                Outcome = "ok"
	NotRead           Outcome = "not_read"
	NotModified       Outcome = "not_modified"
	RobotsDisallowed  Outcome = "robots_disallowed"
	RobotsUnavailable Outcome = "robots_unavailable"
	AIInputRefused    Outcome = "ai_input_refused"
	OperatorBlocked   Outcome = "operator_blocked"
	SiteRefused       Outcome = "site_refused"
	Challenge         Outcome = "challenge"
	LoginRequired     Outcome = "login_required"
	BackingOff        Outcome = "backing_off"
	SiteError         Outcome = "site_error"
	Unreachable       Outcome = "unreachable"
	Timeout           Outcome = "timeout"
	InvalidURL        Outcome = "invalid_url"
	AddressBlocked    Outcome = "address_blocked"
	UnsupportedType   Outcome = "unsupported_type"
	TooLarge          Outcome = "too_large"
	NoContent         Outcome = "no_content"
	NeedsBrowser      Outcome = "needs_browser"
	InternalError     Outcome = "internal_error"
)

// A Refusal says why a page was not read. It holds none of the page's text.
type Refusal struct {
	Outcome    Outcome
	Reason     string        // a clause, such as the robots.txt line that decides
	SiteStatus int           // 0 if the site gave no answer
	RetryAfter time.Duration // 0 if waiting is not known to help
	// FinalURL is where redirects had led when the read ended, if they had.
	FinalURL string
	// NoSnippet is set when the site declines both AI input and search.
	NoSnippet bool

	vendor string // of a challenge
	cause  error
}

func (r *Refusal) Error() string { return r.Reason }

// Unwrap returns the error that ended the read, if it was not the site's word.
func (r *Refusal) Unwrap() error { return r.cause }

func refuse(outcome Outcome, format string, args ...any) *Refusal {
	return &Refusal{Outcome: outcome, Reason: fmt.Sprintf(format, args...)}
}

// Fault returns the Refusal for a page that a fault in Okur itself has cost.
func Fault() *Refusal {
	return refuse(InternalError, "a fault in Okur stopped it from reading this page")
}

// RefusalOf turns any error that ends a read into its Refusal.
func RefusalOf(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	refusal := classify(err)
	refusal.cause = err
	return refusal
}

func classify(err error) *Refusal {
	// The outcome already says what the sentinel does.
	after := func(sentinel error) string { return strings.TrimPrefix(err.Error(), sentinel.Error()+": ") }
	wait, waited := errors.AsType[*capacity.WaitError](err)
	shortage, short := errors.AsType[*capacity.Shortage](err)
	switch {
	case waited:
		return refuse(Timeout, "%v; try again", wait)
	case short && shortage.Passing:
		return &Refusal{Outcome: TooLarge, Reason: shortage.Error(), RetryAfter: time.Second}
	case short:
		return refuse(TooLarge, "%v", shortage)
	case errors.Is(err, document.ErrUnsupported):
		return refuse(UnsupportedType, "%s", after(document.ErrUnsupported))
	case errors.Is(err, document.ErrTooLarge):
		return refuse(TooLarge, "%s", after(document.ErrTooLarge))
	case errors.Is(err, document.ErrNoContent):
		return refuse(NoContent, "%s", after(document.ErrNoContent))
	case errors.Is(err, fetch.ErrAddressBlocked):
		return refuse(AddressBlocked, "the host's address is not public; the operator can permit it with Config.AllowNetworks")
	case localShortage(err) != nil:
		return refuse(InternalError, "Okur's machine is short of resources (%v); asking again may work", localShortage(err))
	case is[*net.OpError](err) && !errors.Is(err, context.Canceled):
		// A dial that reaches its own limit also passes for DeadlineExceeded.
		return refuse(Unreachable, "%s", networkCause(err))
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return refuse(Timeout, "time ran out before the page was read; a longer timeout may help")
	case errors.Is(err, fetch.ErrEncoding):
		return refuse(SiteError, "the site's compressed answer is corrupt or cut short")
	case errors.Is(err, fetch.ErrExchange), is[*net.DNSError](err):
		return refuse(Unreachable, "%s", networkCause(err))
	}
	return refuse(InternalError, "%v; asking again may work", err)
}

// localShortage returns the system's error if it ran out of files or memory,
// which is no fault of the site's. The resolver keeps only the text of its cause.
func localShortage(err error) error {
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	for _, shortage := range []error{syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.ENOBUFS} {
		if errors.Is(err, shortage) || isLookup && strings.HasSuffix(lookup.Err, shortage.Error()) {
			return shortage
		}
	}
	return nil
}

// networkCause uses words of its own, since the library's errors can quote
// whatever the site sent.
func networkCause(err error) string {
	op, isOp := errors.AsType[*net.OpError](err)
	switch {
	case isOp && op.Op == "proxyconnect":
		return "the proxy cannot be reached"
	case errors.Is(err, fetch.ErrProxyRefused):
		return "the proxy would not connect to the host; check its rules and the credentials in Config.Proxy"
	case is[*net.DNSError](err):
		return "the host name could not be resolved"
	case fetch.LacksIntermediate(err):
		return "the site's TLS certificate cannot be verified: the site does not send its intermediate certificate, or a private authority issued it"
	case is[*tls.CertificateVerificationError](err):
		return "the site's TLS certificate is expired, untrusted or for another name"
	case is[tls.RecordHeaderError](err):
		return "the site does not speak TLS on this port; try http://"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the host refused the connection"
	case isOp && op.Op == "dial":
		return "no connection to the host could be made"
	case isOp && op.Op == "remote error":
		return "the TLS handshake failed"
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, syscall.ECONNRESET):
		return "the connection closed before the answer was complete"
	}
	return "the connection failed, or the answer was not valid HTTP"
}

func is[E error](err error) bool {
	return errors.As(err, new(E))
}

// statusRefusal is the refusal that an error status amounts to.
func statusRefusal(status int) *Refusal {
	refusal := refuse(SiteError, "the site answered %s", statusName(status))
	switch status {
	case 401, 402, 403, 407, 429, 451, 503, 999:
		refusal.Outcome = SiteRefused
	}
	refusal.SiteStatus = status
	return refusal
}

func statusName(status int) string {
	if text := http.StatusText(status); text != "" {
		return fmt.Sprintf("%d (%s)", status, text)
	}
	return fmt.Sprint(status)
}
