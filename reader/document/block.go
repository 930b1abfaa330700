package document

// Kind says what a Block is.
type Kind uint8

// The kinds of block, and the fields that hold their content.
const (
	Paragraph Kind = iota // Spans
	Heading               // Spans, Level
	Code                  // Text, Language
	Math                  // Text, as TeX
	Table                 // Rows
	Rule                  // a thematic break; no content
)

// A Block is one piece of a Document. Blocks never nest: a block names the
// list items, quotes and footnotes around it in In, so any run of blocks can
// be written on its own.
type Block struct {
	Kind Kind
	// Term is set on the blocks that name an entry: a term, a signature or the
	// summary of a collapsible section. What defines it follows, one Depth deeper.
	Term bool
	// Depth is the number of entries whose definitions the block is in.
	Depth    uint8
	Level    int // 1 to 6
	Spans    []Span
	Text     string
	Language string
	// Rows all have the same length. The first is the header, whose cells are
	// empty when the table has none.
	Rows [][]Cell
	// In is the innermost container around the block, or nil.
	In *Container
	// Source, when set, is the block as a Markdown or text file wrote it, with
	// the blank lines after it. Writers emit it unchanged, so such a file's
	// blocks add up to the file. A paragraph with a Source needs no Spans.
	Source string

	// Anchors are the URL fragments, without "#", that lead to this block.
	Anchors []string
	// Page is the PDF page on which the block starts, from 1; else 0.
	Page int
	// Line is the line of a text file on which the block starts, from 1; else 0.
	Line int
}

// A Cell is the content of one table cell.
type Cell []Span

// ContainerKind says what a Container is.
type ContainerKind uint8

// The kinds of container.
const (
	Quote ContainerKind = iota
	BulletItem
	NumberedItem
	Footnote
)

// A Container is one quote, list item or footnote. Blocks are in the same
// container when they hold the same pointer.
type Container struct {
	Kind   ContainerKind
	Parent *Container
	Number int    // of a NumberedItem
	Label  string // of a Footnote; a FootnoteRef span holds the same text
	Task   Task   // of a list item
}

// Task is the state of a list item's checkbox.
type Task uint8

// The states of a checkbox.
const (
	NoTask Task = iota
	OpenTask
	DoneTask
)
