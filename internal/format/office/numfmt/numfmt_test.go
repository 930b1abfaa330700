package numfmt

import "testing"

var cases = []struct {
	code  string
	value float64
	want  string
}{
	{"General", 0.30000000000000004, "0.3"},
	{"General", 123456789012345, "123456789012345"},
	{"0.00", 1.005, "1.01"},
	{"0", -2.5, "-3"},
	{"0.0", -0.01, "0.0"},
	{"#,##0.00", 1234567.891, "1,234,567.89"},
	{"#.##", 0.5, ".5"},
	{"00000", 501, "00501"},
	{`000\-0000`, 5551234, "555-1234"},
	{"0.0%", 0.256, "25.6%"},
	{`#,##0.0,,"M"`, 12345678, "12.3M"},
	{`"$"#,##0_);[Red]\("$"#,##0\)`, -1234, "($1,234)"},
	{`#,##0.00\ [$€-407]`, -5, "-5.00 €"},
	{`_(* #,##0_);_(* \(#,##0\);_(* "-"??_);_(@_)`, 0, "-"},
	{`[>=1000]0.0,"k";0`, 1500, "1.5k"},
	{`General" kg"`, 2.5, "2.5 kg"},
	{";;;", 7, ""},
	{"0.00E+00", 0.00012345, "1.23E-04"},
	{"0.0E+0", 999999, "1.0E+6"},
	{"# ?/?", 2.75, "2 3/4"},
	{"?/8", 0.25, "2/8"},
	{"yyyy-mm-dd", 45292, "2024-01-01"},
	{"yyyy-mm-dd", 1, "1900-01-01"},
	{"dd.mm.yyyy;@", 45351, "29.02.2024"},
	{`[$-409]dddd, mmmm d, yyyy`, 45292, "Monday, January 1, 2024"},
	{`yyyy"年"m"月"d"日"`, 45292, "2024年1月1日"},
	{"m/d/yy h:mm AM/PM", 45292.5625, "1/1/24 1:30 PM"},
	{`[$-411]ggge"年"m"月"`, 45292, "2024年1月"},
	{"0 kg", 5, "5 kg"},
	{"h:mm", 0.375, "9:00"},
	{"[h]:mm:ss", 1.5, "36:00:00"},
	{"mm:ss.00", 61.25 / 86400, "01:01.25"},
}

func TestNumber(t *testing.T) {
	for _, tt := range cases {
		if got := Parse(tt.code).Number(tt.value, false); got != tt.want {
			t.Errorf("%v as %s = %q, want %q", tt.value, tt.code, got, tt.want)
		}
	}
	if got := BuiltIn(14).Number(43830, true); got != "2024-01-01" {
		t.Errorf("a date counted from 1904 = %q", got)
	}
}

func FuzzNumber(f *testing.F) {
	for _, tt := range cases {
		f.Add(tt.code, tt.value)
	}
	f.Fuzz(func(t *testing.T, code string, value float64) {
		if got := Parse(code).Number(value, false); len(got) > 4096 {
			t.Errorf("%v as %q takes %d bytes", value, code, len(got))
		}
	})
}
