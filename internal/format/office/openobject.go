package office

import (
	"path"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/html/omml"
	"github.com/okur-reader/okur/reader/document"
)

// object returns an embedded formula as TeX, or a chart's data. Each is a
// document of its own, in a folder of the archive.
func (o *openReader) object(n *xmlscan.Node) (blocks []document.Block) {
	if formula := n.Child("math"); formula != nil {
		blocks = formulaOf(formula)
	} else if part := path.Join(n.Attr("href"), "content.xml"); part != "content.xml" && !o.inObject {
		o.inObject = true // so that none can name itself
		blocks = o.embedded(o.scan(o.read(part)))
		o.inObject = false
	}
	o.losses[objects] += oneIf(blocks == nil)
	return blocks
}

func (o *openReader) embedded(s *xmlscan.Scanner) []document.Block {
	for s.Next() {
		switch s.Name {
		case "document-content", "body":
		case "math":
			return formulaOf(s.Tree())
		case "chart":
			return o.chartData(s.Tree().Child("chart"))
		default:
			s.Skip()
		}
	}
	return nil
}

func formulaOf(math *xmlscan.Node) []document.Block {
	if formula := omml.MathML(math); formula.Text != "" {
		return []document.Block{{Kind: document.Math, Text: formula.Text}}
	}
	return nil
}

// chartData leaves out a sheet's chart, whose data is in the sheet.
func (o *openReader) chartData(chart *xmlscan.Node) []document.Block {
	if chart.Child("table") == nil || o.inSheets {
		return nil
	}
	title := document.TextOf(cellOf(o.blocksIn(chart.Child("title"), nil)))
	caption := document.Block{Spans: document.Plain(strings.TrimSuffix("Chart: "+title, ": "))}
	return append([]document.Block{caption}, o.openTable(rowsIn(chart.Child("table")))...)
}
