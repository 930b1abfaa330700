package charsets

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const (
	turkish  = "Gece otobüsü kışın da çalışacak. Belediye, yeni seferlerin bu hafta başlayacağını ve bilet fiyatlarının değişmeyeceğini açıkladı."
	german   = "Die Fähre über den Fluss fährt im Winter früher ab, und die Gäste müssen draußen warten."
	japanese = "図書館の開館時間を延長します。来月から、平日は夜の九時まで本を借りることができます。"
	russian  = "Городская библиотека теперь работает до девяти часов вечера, а в выходные дни открывается раньше."
)

func encode(t *testing.T, label, text string) string {
	t.Helper()
	encoding, _ := charset.Lookup(label)
	encoded, err := encoding.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestDecode(t *testing.T) {
	padding := "<style>" + strings.Repeat("p { margin: 0 } ", 200) + "</style>"
	for _, test := range []struct{ name, contentType, encoding, text string }{
		{"header", "text/html; charset=Shift_JIS", "shift_jis", japanese},
		{"quoted header", `text/html; CHARSET="ISO-8859-9"`, "windows-1254", "ığş"},
		{"header before meta", "text/html; charset=koi8-r", "koi8-r", `<meta charset="windows-1251">` + russian},
		{"meta", "text/html", "windows-1254", `<meta charset=windows-1254>ığş`},
		{"pragma", "", "euc-jp", `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=EUC-JP">` + japanese},
		{"late meta", "", "windows-1254", padding + `<meta name=a><meta charset="windows-1254">ığş`},
		{"meta under a wrong header", "text/html; charset=utf-8", "windows-1254", `<meta charset="windows-1254">` + turkish},
		{"unknown label in meta", "", "windows-1251", `<html><head><meta charset="none"></head><body><p>` + russian + "</p><p>" + russian},
		{"unknown label", "text/html; charset=none", "windows-1252", german},
		{"undeclared UTF-8, late", "text/html", "utf-8", padding + turkish},
		{"UTF-8 under a wrong header", "text/html; charset=iso-8859-1", "utf-8", german},
		{"UTF-8 under a wrong meta", "", "utf-8", `<meta charset="windows-1254">` + turkish},
		{"undeclared Western", "", "windows-1252", "café;5 €"},
		{"undeclared Western, last byte", "", "windows-1252", "café"},
		{"undeclared Turkish", "", "windows-1254", turkish},
		{"undeclared Japanese", "", "shift_jis", japanese},
		{"undeclared Japanese, a few words", "", "shift_jis", "品名,住所\n緑茶,静岡\n番茶,京都\n"},
		{"undeclared Russian", "", "windows-1251", russian},
		{"seven bits", "text/html; charset=iso-2022-jp", "iso-2022-jp", japanese},
		{"UTF-8 mark", "text/html; charset=windows-1252", "utf-8", "\uFEFF" + turkish},
		{"UTF-16 mark", "text/html; charset=utf-8", "utf-16le", "\uFEFF" + turkish},
		{"UTF-16 big-endian mark", "", "utf-16be", "\uFEFF" + japanese},
		{"UTF-16 header", "text/html; charset=utf-16le", "utf-16le", "<p>plain"},
		{"meta that says UTF-16", "", "utf-8", `<meta charset="utf-16">` + german},
		{"empty", "", "utf-8", ""},
	} {
		got := Decode([]byte(encode(t, test.encoding, test.text)), test.contentType)
		if want := strings.TrimPrefix(test.text, "\uFEFF"); got != want {
			t.Errorf("%s: got …%q, want …%q", test.name, got[max(0, len(got)-40):], want[max(0, len(want)-40):])
		}
	}
}

func TestAStrayByteGarblesNothingElse(t *testing.T) {
	for _, contentType := range []string{"", "text/html; charset=utf-8"} {
		if got, want := Decode([]byte(turkish+"\xff"+german), contentType), turkish+"\uFFFD"+german; got != want {
			t.Errorf("with %q: got %q", contentType, got)
		}
	}
}

func TestAFewUTF8LettersSurviveAStrayByte(t *testing.T) {
	if got, want := Decode([]byte("café \xa0 crème"), "text/html; charset=utf-8"), "café \uFFFD crème"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACutLosesOnlyTheCutCharacter(t *testing.T) {
	text := "ü" + japanese + "🙂"
	for end := len("ü"); end <= len(text); end++ {
		if got, want := Decode([]byte(text[:end]), ""), strings.ToValidUTF8(text[:end], ""); got != want {
			t.Errorf("cut at %d: got %q, want %q", end, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("<meta charset=gbk>\xb0\xa1\xb0"), "")
	f.Add([]byte("\xff\xfea\x00b"), "text/html; charset=utf-8")
	f.Add([]byte("\xef\xbb\xbfa\xffb"), "text/plain; charset=iso-2022-kr")
	f.Fuzz(func(t *testing.T, body []byte, contentType string) {
		if text := Decode(body, contentType); !utf8.ValidString(text) {
			t.Errorf("Decode = %q, which is not UTF-8", text)
		}
	})
}
