package format

import (
	"net/url"
	"strings"
)

const gitHubRawHost = "raw.githubusercontent.com"

// RawFileURL returns the address of the file itself for a GitHub or GitLab
// page that shows one. GitLab is known on any host by its "/-/blob/".
func RawFileURL(u *url.URL) (*url.URL, bool) {
	raw := url.URL{Scheme: u.Scheme, Host: u.Host}
	host := strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	project, file, isGitLab := strings.Cut(u.EscapedPath(), "/-/blob/")
	if !isGitLab || host == "github.com" {
		parts := strings.SplitN(u.EscapedPath(), "/", 5) // "", owner, repository, "blob", revision/path
		if host != "github.com" && host != "gitlab.com" || len(parts) < 5 || parts[3] != "blob" {
			return nil, false
		}
		project, file = strings.Join(parts[:3], "/"), parts[4]
	}
	if strings.Count(project, "/") < 2 || !strings.Contains(file, "/") || strings.HasSuffix(file, "/") {
		return nil, false
	}
	raw.RawPath = project + "/-/raw/" + file
	if host == "github.com" {
		raw.Scheme, raw.Host, raw.RawPath = "https", gitHubRawHost, project+"/"+file
	}
	var err error
	raw.Path, err = url.PathUnescape(raw.RawPath)
	return &raw, err == nil
}

func isRawFile(address *url.URL) bool {
	return address != nil && (address.Host == gitHubRawHost || strings.Contains(address.Path, "/-/raw/"))
}
