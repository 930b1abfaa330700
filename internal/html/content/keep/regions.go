package keep

import "github.com/okur-reader/okur/internal/html/content/feature"

// lossPrices say how many stray letters are as bad as one lost letter at a
// region's edge, by type of page. They are highest where the model is most often wrong.
var lossPrices = [feature.Genres]float32{
	feature.News: 1.2, feature.Article: 2.5, feature.Forum: 1.6, feature.Product: 1.2,
	feature.Service: 7, feature.Documentation: 10, feature.Listing: 8, feature.Collection: 6,
}

const (
	// switchPrice is the cost, in stray letters, of choosing a part otherwise than the box around it.
	switchPrice = 30
	// regionMargin makes the regions generous, since holes can still be cut in them.
	regionMargin = 2
)

// chooseRegions labels each box and unit as in or out of the content, so that
// the cost of lost text, stray text and switches is the least for the whole
// tree. It then keeps all that is in, but for the holes.
func (c *Choice) chooseRegions() {
	c.weighUnits()
	// Upwards: what each box gains by being in. A part that disagrees can
	// switch, so it never counts for more than that costs.
	bounded := func(gain float32) float32 { return min(max(gain, -switchPrice), switchPrice) }
	for i, v := range c.verdicts {
		c.boxes[c.page.Units[i].Box].gain += bounded(v.gain)
	}
	for i := len(c.boxes) - 1; i > 0; i-- {
		c.boxes[c.page.Boxes[i].Parent].gain += bounded(c.boxes[i].gain)
	}
	// Downwards: each part follows its box, unless a switch pays.
	isIn := func(gain float32, parent int32) bool {
		return gain > switchPrice || gain >= -switchPrice && c.boxes[parent].inRegion
	}
	c.boxes[0].inRegion = c.boxes[0].gain > 0
	for i := 1; i < len(c.boxes); i++ {
		c.boxes[i].inRegion = isIn(c.boxes[i].gain, c.page.Boxes[i].Parent)
	}
	for i := range c.verdicts {
		switch v := &c.verdicts[i]; {
		case v.reason != "":
		case !v.isSafe && !isIn(v.gain, c.page.Units[i].Box):
			v.reason = outsideRegions
		case v.isHole:
			v.reason = hole
		default:
			v.kept, v.reason = true, inRegion
		}
	}
}

// weighUnits works out what each unit gains by being in a region, and whether it would be a hole there.
func (c *Choice) weighUnits() {
	pagePrice := c.lossPrice()
	c.poolChances()
	c.findInterior()
	for i := range c.verdicts {
		v := &c.verdicts[i]
		if v.reason != "" {
			continue
		}
		evidence := c.evidence(i)
		price := pagePrice * discounts[evidence]
		v.gain = float32(c.page.Units[i].Size) * (regionMargin*price*v.chance - (1 - v.chance))
		// Amid the content a low score is no proof, for the model has not met every page.
		if v.isSafe = v.isInterior && evidence == noEvidence; v.isSafe {
			v.gain = max(v.gain, 0)
			continue
		}
		chance := max(v.chance, c.pools[c.page.PathOf(i)].mean())
		v.isHole = price*chance < 1-chance
	}
}

// lossPrice returns the price of a loss on this page. It rises as the model is less sure of the page.
func (c *Choice) lossPrice() (price float32) {
	for genre, genrePrice := range lossPrices {
		price += genrePrice * c.page.Chance(feature.Genre(genre))
	}
	var sure float32
	for i, v := range c.verdicts {
		sure += v.chance * v.chance * float32(c.page.Units[i].Size)
	}
	const usualCertainty = 0.85
	doubt := usualCertainty * (c.expectedSize() + 1) / (sure + 1)
	return price * doubt * doubt
}

// A pool sums the chances of the units that have the same path in the tree,
// such as each post's text. None of them is a hole unless they are on the whole.
type pool struct{ sum, count float32 }

func (p pool) mean() float32 { return p.sum / p.count }

func (c *Choice) poolChances() {
	c.pools = append(c.pools[:0], make([]pool, c.page.Paths())...)
	for i, v := range c.verdicts {
		p := &c.pools[c.page.PathOf(i)]
		*p = pool{p.sum + v.chance, p.count + 1}
	}
}

// findInterior marks the units that have likely content, or the headline and
// likely content, on both sides, within a box that is mostly content.
func (c *Choice) findInterior() {
	const likely, shortestSummary = 0.5, 80
	headline, previous := c.page.Headline(), -1
	for next, v := range c.verdicts {
		if v.chance < likely && next != headline {
			continue
		}
		if previous >= 0 && previous+1 < next && next != headline && c.chanceOf(c.page.Around(c.page.Units[previous].Box, next)) > likely {
			for i := previous + 1; i < next; i++ {
				// What is short under an article's headline is its byline.
				c.verdicts[i].isInterior = previous != headline || !c.isArticle() || c.page.Units[i].Size >= shortestSummary
			}
		}
		previous = next
	}
}
