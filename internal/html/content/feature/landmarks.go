package feature

import "github.com/okur-reader/okur/internal/html/content/outline"

// findDensest finds the box that a reader view would take for the article.
func (p *Page) findDensest() {
	for i := range p.Units {
		text, box := prose(&p.Units[i]), p.Units[i].Box
		if p.Boxes[box].Units.Len() == 1 {
			box = p.boxes[box].wider
		}
		for part := int32(1); part <= 4 && text > 0; part *= 2 {
			p.boxes[box].density += text / part
			box = p.boxes[box].wider
		}
	}
	p.densest = 0
	best := int32(0)
	for i := range p.boxes {
		facts := &p.boxes[i]
		if facts.density == 0 {
			continue
		}
		for _, mark := range [...]outline.Marks{outline.Comment, outline.Review, outline.Overlay, outline.FooterTag, outline.AsideTag, outline.NavTag} {
			if facts.marks[markIndex(mark)] > 4 {
				facts.density /= 4
			}
		}
		if facts.density > best {
			p.densest, best = int32(i), facts.density
		}
	}
}

const (
	inTitle = 1 << iota
	inDescription
	inContent
)

func (p *Page) findHeadline() {
	clear(p.words[:])
	for _, word := range p.wordsIn(p.Head.Title) {
		p.words[word] |= inTitle
	}
	for _, word := range p.wordsIn(p.Head.Description) {
		p.words[word] |= inDescription
	}
	for _, word := range p.wordsIn(p.Head.Content) {
		p.words[word] |= inContent
	}
	p.headline = 0
	best := int32(0)
	for i := range p.Units {
		u := &p.Units[i]
		if u.Size > 250 {
			continue
		}
		title, _, _ := p.echoes(u)
		score := 200 * title / (u.Words.Len() + p.Head.Title.Len() + 1)
		switch level := p.HeadingLevel(i); {
		case level == 1:
			score += 60
		case level > 1:
			score += 25
		}
		if p.Boxes[u.Box].Node == p.Head.Headline {
			score += 100
		}
		if u.Linked > 0 {
			score -= 15
		}
		if score > best {
			p.headline, best = i, score
		}
	}
	p.hasHeadline = best >= 60
}

func (p *Page) wordsIn(r outline.Range) []uint16 { return p.Words[r.First:r.End] }

// echoes counts the words of u that are in the title, the description and the declared content.
func (p *Page) echoes(u *outline.Unit) (title, description, content int32) {
	for _, word := range p.wordsIn(u.Words) {
		found := int32(p.words[word%outline.WordHashes])
		title += found & inTitle
		description += found / inDescription & 1
		content += found / inContent
	}
	return title, description, content
}
