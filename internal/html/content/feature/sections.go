package feature

import "github.com/okur-reader/okur/internal/html/content/outline"

// longestLabel is the size up to which a text is a label and no sentence.
const longestLabel = 50

// A section is what a title stands over. A title is a heading, or a label that opens a box.
type section struct {
	title int32 // the nearest title over this unit, or -1
	end   int32 // where the units under this one end, if it is a title itself; or 0
}

func (p *Page) findTitles() {
	p.sections = zeroed(p.sections, len(p.Units))
	open := int32(-1)
	for i := range p.Units {
		level := p.HeadingLevel(i)
		for ; open >= 0; open = p.sections[open].title {
			if above := p.HeadingLevel(int(open)); level > 0 && level <= above && !p.liesDeeper(i, int(open)) {
				p.sections[open].end = min(p.sections[open].end, int32(i))
			}
			if p.sections[open].end > int32(i) {
				break
			}
		}
		p.sections[i].title = open
		if i+1 == len(p.Units) {
			break
		}
		u := &p.Units[i]
		if box := p.Boxes[p.Around(u.Box, i+1)].Units; level > 0 || u.Size <= longestLabel && u.Linked == 0 && u.Items == 0 && int(box.First) == i {
			p.sections[i].end, open = box.End, int32(i)
		}
	}
}

// liesDeeper reports whether heading i opens a box that is a small part of an
// earlier heading's, as a card's does whatever its rank.
func (p *Page) liesDeeper(i, earlier int) bool {
	return p.Item(i) != 0 && !p.Boxes[p.Item(i)].Units.Has(earlier)
}

// Section returns the units under unit i, which are none unless it is a title.
func (p *Page) Section(i int) outline.Range {
	return outline.Range{First: int32(i + 1), End: max(p.sections[i].end, int32(i+1))}
}

// Title returns the nearest title over unit i, or -1.
func (p *Page) Title(i int) int { return int(p.sections[i].title) }

// sectionAround returns the units of the innermost section that unit i opens or lies in, with its title.
func (p *Page) sectionAround(i int) outline.Range {
	if p.Section(i).Len() == 0 && p.Title(i) >= 0 {
		i = p.Title(i)
	}
	return outline.Range{First: int32(i), End: p.Section(i).End}
}
