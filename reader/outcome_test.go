package reader_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func TestARefusalKeepsItsCause(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	site := testsite.New(t, testsite.Pages{"/": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}}})
	if _, err := newReader(t, reader.Config{}).Read(ctx, site.URL, reader.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled read gave %v", err)
	}
	broken := errors.New("the disk failed")
	_, err := reader.Convert(t.Context(), reader.File{Reader: iotest.ErrReader(broken)}, reader.Options{})
	if refusal := reader.RefusalOf(err); refusal.Outcome != reader.InternalError || !errors.Is(err, broken) || !strings.Contains(refusal.Reason, "disk") {
		t.Errorf("a file that cannot be read gave %s: %v", refusal.Outcome, err)
	}
}

func TestRunningOutOfFilesIsNotTheSitesFailure(t *testing.T) {
	for _, err := range []error{
		&net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.EMFILE)},
		&net.OpError{Op: "dial", Err: &net.DNSError{Err: "dial udp: socket: " + syscall.EMFILE.Error()}},
	} {
		if got := reader.RefusalOf(err); got.Outcome != reader.InternalError || !strings.Contains(got.Reason, syscall.EMFILE.Error()) {
			t.Errorf("%v became %s: %s", err, got.Outcome, got.Reason)
		}
	}
}

func TestALibraryErrorNamesASettingAndNoFlag(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: appShell}})
	closed, err := reader.New(reader.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for outcome, r := range map[reader.Outcome]*reader.Reader{reader.AddressBlocked: closed, reader.NeedsBrowser: newReader(t, reader.Config{})} {
		if got := mustRefuse(t, r, site.URL, reader.Options{}, outcome).Reason; strings.Contains(got, "--") || !strings.Contains(got, "Config.") {
			t.Errorf("%s: %s", outcome, got)
		}
	}
}

// A hidingBrowser asks for /api as a page's script would, and draws nothing.
type hidingBrowser struct{}

func (hidingBrowser) Render(ctx context.Context, address *url.URL, html []byte, _ string, network http.RoundTripper) ([]byte, *url.URL, []string, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, address.JoinPath("api").String(), nil)
	if resp, err := network.RoundTrip(req); err == nil {
		resp.Body.Close()
	}
	return html, nil, nil, nil
}

func TestAnyRendererLearnsWhyItsPageIsEmpty(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: appShell}, "/robots.txt": {Body: "User-agent: *\nDisallow: /api"}})
	mustRefuse(t, newReader(t, reader.Config{Renderer: hidingBrowser{}}), site.URL, reader.Options{}, reader.RobotsDisallowed)
}
