package rank

import (
	"math"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// Features are what the model knows of a unit, or the weights that it gives them.
type Features [featureCount]float32

// A Model has weights for an English query on an English page, and for all else,
// where the vectors are weaker and the words count for more.
type Model struct{ English, Other Features }

// The features. The weights in weights.go are in this order.
const (
	// BM25 scores, against the page's best: of the unit, with its neighbours, and of what it lies in.
	wordsAlone = iota
	WordsNear
	wordsParagraph
	wordsSection
	wordsHeading
	wordsBefore
	wordsAfter
	// The same without the title's words.
	untitledAlone
	untitledNear
	untitledParagraph
	untitledSection
	untitledHeading
	// The same times the share of the query that the best unit has. Where that is
	// high, the words can be trusted more, and the meaning adds less.
	coveredAlone
	coveredNear
	coveredParagraph
	coveredCosine
	// Nearness in meaning.
	Cosine
	cosineBefore
	cosineParagraph
	cosineSection
	cosineHeading
	termCover
	termCoverInEnglish
	// The unit's shape and place.
	logLength
	position
	early
	earlyForTitle
	opensBlock
	opensSection
	tableRow
	listItem
	reference
	endsWithColon
	// It holds the kind of answer that the question asks for.
	hasDate
	hasNumber
	hasName

	featureCount
)

// Features describes unit i to the model.
func (m *Measure) Features(i int) Features {
	// Scales that bring each feature near 1, so that one weight decay suits all.
	const cosineScale, earlyUnits, longUnit = 5, 20, 400
	u, s := &m.Units[i], &m.units[i]
	var before, after signals
	if m.sharesSection(i) {
		before = m.units[i-1]
	}
	if m.sharesSection(i + 1) {
		after = m.units[i+1]
	}
	all, untitled := 1/(m.best+1), 1/(m.bestUntitled+1)
	earliness := 1 / (1 + float32(i)/earlyUnits)
	answers := m.asks != anyAnswer && m.asks.isIn(m.Content(i))
	return Features{
		wordsAlone:     all * s.alone.all,
		WordsNear:      all * s.near.all,
		wordsParagraph: all * s.paragraph.all,
		wordsSection:   all * s.section.all,
		wordsHeading:   all * s.heading.all,
		wordsBefore:    all * before.alone.all,
		wordsAfter:     all * after.alone.all,

		untitledAlone:     untitled * s.alone.untitled,
		untitledNear:      untitled * s.near.untitled,
		untitledParagraph: untitled * s.paragraph.untitled,
		untitledSection:   untitled * s.section.untitled,
		untitledHeading:   untitled * s.heading.untitled,

		coveredAlone:     m.coverage * all * s.alone.all,
		coveredNear:      m.coverage * all * s.near.all,
		coveredParagraph: m.coverage * all * s.paragraph.all,
		coveredCosine:    m.coverage * cosineScale * s.cosine,

		Cosine:             cosineScale * s.cosine,
		cosineBefore:       cosineScale * before.cosine,
		cosineParagraph:    cosineScale * s.paragraphCosine,
		cosineSection:      cosineScale * s.sectionCosine,
		cosineHeading:      cosineScale * s.headingCosine,
		termCover:          cosineScale * s.cover,
		termCoverInEnglish: cosineScale * s.cover * is(m.meaning.IsEnglish()),

		logLength:     float32(math.Log(float64(min(m.length(i), longUnit) + 10))),
		position:      float32(i) / float32(len(m.Units)),
		early:         earliness,
		earlyForTitle: earliness * m.titleShare,
		opensBlock:    is(i == 0 || m.Units[i-1].Block != u.Block),
		opensSection:  is(!m.sharesSection(i)),
		tableRow:      is(u.Header != ""),
		listItem:      is(m.Blocks[u.Block].In != nil),
		reference:     is(m.isReference(u)),
		endsWithColon: is(m.introduces(i)),

		hasDate:   is(answers && m.asks == dateAnswer),
		hasNumber: is(answers && m.asks == numberAnswer),
		hasName:   is(answers && m.asks == nameAnswer),
	}
}

// Dot returns the score of features under weights.
func (f *Features) Dot(weights *Features) (score float32) {
	for i := range f {
		score += f[i] * weights[i]
	}
	return score
}

func is(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// What the questions that the model is fitted on cannot teach, since their pages
// have no furniture.
const (
	// leftOutDiscount is for text that was not taken for the main content.
	leftOutDiscount = 1.0
	// linkDiscount is for a table of contents, which matches a query and answers nothing.
	linkDiscount = 2.5
)

// discount returns what is taken off a unit's score.
func (p *Page) discount(i int) float32 {
	u := &p.Units[i]
	view, linked := &p.Views[u.Block], 0
	// A long block is no list of labels, and would be walked again for each unit.
	if view.Kind == document.Paragraph && len(view.Content) <= 4*passageLength {
		for _, span := range view.Spans {
			if span.Link != "" {
				linked += len(strings.TrimSpace(span.Text))
			}
		}
	}
	return linkDiscount*min(float32(linked)/float32(len(view.Content)), 1) + leftOutDiscount*is(p.Sections[u.Section].Omission > 0)
}
