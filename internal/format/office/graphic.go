package office

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/office/numfmt"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// graphic returns the data of a chart or the words of a diagram, in Word or PowerPoint.
func (a *archive) graphic(data *xmlscan.Node, related relations) []document.Block {
	if chart := data.Child("chart"); chart != nil {
		return a.chart(a.tree(related[chart.Attr("id")].target).Child("chart"))
	}
	diagram := data.Child("relIds")
	if diagram == nil {
		return nil
	}
	var blocks []document.Block
	for point := range a.tree(related[diagram.Attr("dm")].target).All("pt") {
		if text := drawnText(point.Child("t")); text != "" {
			blocks = append(blocks, document.Block{Spans: document.Plain(text), In: &document.Container{Kind: document.BulletItem}})
		}
	}
	return blocks
}

func drawnText(body *xmlscan.Node) string {
	var text strings.Builder
	for paragraph := range body.All("p") {
		text.WriteString(drawnLine(paragraph) + " ")
	}
	return strings.TrimSpace(text.String())
}

func drawnLine(paragraph *xmlscan.Node) string {
	var text strings.Builder
	for run := range paragraph.All("t") {
		text.WriteString(run.Text())
	}
	return text.String()
}

// chart returns a table with a row for each category and a column for each series.
func (a *archive) chart(chart *xmlscan.Node) []document.Block {
	header := []document.Cell{nil}
	columns := []map[int]string{{}} // the first holds the categories
	used := map[int]bool{}
	for series := range chart.All("ser") {
		categories := pointsOf(cmp.Or(series.Child("cat"), series.Child("xVal")))
		values := pointsOf(cmp.Or(series.Child("val"), series.Child("yVal")))
		offset := 0
		for index, name := range categories {
			if known, found := columns[0][index]; found && known != name { // a series with points of its own
				offset = len(columns) << 20
			}
		}
		column := map[int]string{}
		for index, value := range values {
			column[offset+index], used[offset+index] = value, true
			columns[0][offset+index] = cmp.Or(categories[index], columns[0][offset+index])
		}
		header, columns = append(header, document.Plain(series.Child("tx").Find("v").Text())), append(columns, column)
	}
	if len(used) == 0 || !a.takeCells((len(used)+1)*len(columns)) {
		a.losses[objects]++
		return nil
	}
	rows := [][]document.Cell{header}
	for _, index := range slices.Sorted(maps.Keys(used)) {
		row := make([]document.Cell, len(columns))
		for i, column := range columns {
			row[i] = document.Plain(column[index])
		}
		rows = append(rows, row)
	}
	caption := strings.TrimSuffix("Chart: "+drawnText(chart.Child("title", "tx")), ": ")
	return []document.Block{{Spans: document.Plain(caption)}, {Kind: document.Table, Rows: rows}}
}

// pointsOf returns the values that a chart has cached, by index.
func pointsOf(data *xmlscan.Node) map[int]string {
	const maxCategoryBytes = 500
	points := map[int]string{}
	code := data.Find("formatCode")
	format := numfmt.Parse(code.Text())
	for point := range data.All("pt") {
		text, index := point.Child("v").Text(), number(point.Attr("idx"))
		if value, err := strconv.ParseFloat(text, 64); err == nil && code != nil {
			text = format.Number(value, false)
		}
		if len(points[index]) < maxCategoryBytes {
			points[index] = strings.TrimSpace(text + " " + points[index]) // categories may have levels
		}
	}
	return points
}
