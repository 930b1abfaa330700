package feature

import (
	"math/bits"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// Describe fills m with a row for each unit, of the features that need nothing learned.
func (p *Page) Describe(m *boost.Matrix) {
	m.Reset(len(p.Units))
	m.AddColumns(func(row []byte, i int) []byte {
		row = p.text(row, i)
		row = p.markup(row, i)
		row = p.surroundings(row, i)
		row = p.section(row, i)
		row = p.repetition(row, i)
		row = p.place(row, i)
		return p.neighbours(row, i)
	})
}

func (p *Page) text(row []byte, i int) []byte {
	u := &p.Units[i]
	title, description, content := p.echoes(u)
	return append(row,
		scale(u.Size), scale(prose(u)), scale(u.Items), scale(u.Size/max(u.Items, 1)), byte(u.Ending),
		share(u.Linked, u.Size), share(u.Jumps, u.Size), share(u.Bold, u.Size), share(u.Italic, u.Size), share(u.Control, u.Size),
		scale(u.Links), scale(u.Images), scale(u.Breaks), scale(u.Stops), clamp(2*u.Size/(u.Gaps+1)),
		rate(u.Commas, u.Size), rate(u.Stops, u.Size), rate(u.Digits, u.Size), rate(u.Capitals, u.Size),
		scale(u.Linked/max(u.Links, 1)), share(u.Away, u.Linked), byte(u.Lead), flag(u.EndsInLink), flag(u.AfterPicture), flag(u.AfterRule),
		rate(u.Currency, u.Size), rate(u.Dividers, u.Size),
		share(title, u.Words.Len()), share(title, p.Head.Title.Len()),
		share(description, u.Words.Len()), share(description, p.Head.Description.Len()),
		share(content, u.Words.Len()), flag(p.Head.Content.Len() > 0)*share(u.Words.Len()-content+1, u.Words.Len()+1),
	)
}

func markIndex(mark outline.Marks) int { return bits.TrailingZeros64(uint64(mark)) }

func setMarks(levels *[outline.MarkCount]byte, marks outline.Marks, level byte) {
	for ; marks != 0; marks &= marks - 1 {
		levels[markIndex(marks)] = level
	}
}

func (p *Page) markup(row []byte, i int) []byte {
	u := &p.Units[i]
	box := &p.Boxes[u.Box]
	tag, parent := box.Tag, p.Boxes[box.Parent].Tag
	marks := p.boxes[u.Box].marks
	setMarks(&marks, u.Marks, top)
	row = append(row, marks[:]...)
	return append(row,
		byte((7-p.HeadingLevel(i))%7), flag(tag == atom.P), flag(tag == atom.Div),
		flag(tag == atom.Ul || tag == atom.Dl)+2*flag(tag == atom.Ol), flag(tag == atom.Table)+2*flag(tag == atom.Pre),
		flag(tag == atom.Li || parent == atom.Li), flag(tag == atom.Td || parent == atom.Td),
		scale(box.Names.Len()), scale(u.Names.Len()), scale(box.Units.Len()), clamp(box.Depth),
	)
}

// surroundings describes the three nearest boxes that hold more than the unit.
func (p *Page) surroundings(row []byte, i int) []byte {
	at := p.Units[i].Box
	row = append(row, clamp(p.Boxes[at].Depth-p.Boxes[p.boxes[at].wider].Depth))
	for range 3 {
		at = p.boxes[at].wider
		box, facts := &p.Boxes[at], &p.boxes[at]
		units := box.Units.Len()
		row = append(row,
			scale(units), scale(facts.size/units), share(facts.linked, facts.size), rate(facts.prose, p.all.prose),
			share(facts.paragraphs, units), rate(box.Images, units), rate(box.Fields, units), scale(facts.twins),
			rate(facts.density, p.boxes[p.densest].density), share(int32(i)-box.Units.First, units-1),
		)
	}
	return row
}

func (p *Page) section(row []byte, i int) []byte {
	units := p.sectionAround(i)
	s := p.sum(units)
	return append(row,
		byte((7-p.HeadingLevel(int(units.First)))%7), scale(units.Len()), scale(s.prose/4), share(s.linked, s.size), rate(s.prices, units.Len()),
	)
}

func (p *Page) repetition(row []byte, i int) []byte {
	path, count := &p.pathSums[p.paths.of[i]], p.paths.size(i)
	near := p.sum(p.span(i-2, i+3))
	row = append(row,
		scale(p.texts.size(i)), scale(p.texts.rank[i]), share(near.repeated, near.size),
		scale(count), scale(path.size/count), share(path.linked, path.size),
		rate(path.prose, p.all.prose), rate(path.size, p.all.size), share(p.paths.rank[i], count-1),
	)
	card := p.Card(i)
	row = append(row, share(p.repeatedPairs[i], p.Units[i].Words.Len()-1), flag(card != 0)+flag(card != 0 && p.HasPrice(card)))
	at := p.Item(i)
	if at == 0 {
		return append(row, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	}
	item, facts := &p.Boxes[at], &p.boxes[at]
	return append(row,
		scale(facts.twins), scale(facts.position), scale(facts.size), share(facts.linked, facts.size), scale(item.Images),
		scale(facts.headings), scale(facts.prices), scale(facts.credits), rate(p.boxes[item.Parent].size, p.all.size),
	)
}

// place says where the unit lies in the page, and in relation to its landmarks.
func (p *Page) place(row []byte, i int) []byte {
	box, before, headline := p.Units[i].Box, &p.before[i], &p.before[p.headline]
	withHeadline, withDensest := p.boxes[box].withHeadline, p.boxes[box].withDensest
	densest := p.Boxes[p.densest].Units
	fromDensest := min(int32(i)-densest.First, 0) + max(int32(i)-densest.End+1, 0)
	return append(row,
		share(int32(i), int32(len(p.Units))), scale(int32(len(p.Units)-1-i)),
		share(before.prose, p.all.prose), rate(p.all.prose-p.before[i+1].prose, p.all.prose),
		offset(int32(i-p.headline)), offset((before.prose-headline.prose)/32), offset(before.headings-headline.headings),
		share(p.boxes[withHeadline].size, p.all.size), clamp(p.Boxes[box].Depth-p.Boxes[withHeadline].Depth),
		offset(before.prices-headline.prices), offset(before.closers-headline.closers),
		offset(before.carts-headline.carts),
		offset(fromDensest), share(p.boxes[withDensest].size, p.all.size), offset(p.Boxes[box].Depth-p.Boxes[p.densest].Depth),
	)
}

func (p *Page) neighbours(row []byte, i int) []byte {
	box := p.Units[i].Box
	for _, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j >= len(p.Units) {
			row = append(row, 0, 0, 0, 0, 0, 0)
			continue
		}
		u, shared := &p.Units[j], p.Boxes[p.Around(box, j)].Depth
		row = append(row,
			scale(u.Size), share(u.Linked, u.Size), byte(u.Ending), byte((7-p.HeadingLevel(j))%7),
			clamp(p.Boxes[box].Depth-shared), clamp(p.Boxes[u.Box].Depth-shared),
		)
	}
	for _, r := range [...]outline.Range{p.span(i-4, i), p.span(i+1, i+5), p.span(i-12, i+13)} {
		near := p.sum(r)
		row = append(row, scale(near.prose), share(near.linked, near.size))
	}
	return row
}
