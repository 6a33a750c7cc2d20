// A prelab on the Game of Life. These commands make its figures, and then the PDF:
//   lifereel export prelab-neighbours --title "" --caption "" --cell 70 -o neighbours.svg
//   lifereel export prelab-rules --title "" -o rules.svg
//   lifereel export prelab-wrapping --title "" -o wrapping.svg
//   lifereel export prelab-edges --title "" -o edges.svg
//   lifereel export zoo --title "" --cell 42 -o zoo.svg
//   lifereel export prelab -n 2 --explain --axes --cell 70 -o example.svg
//   lifereel export prelab --worksheet --axes --columns 3 -o worksheet.svg
//   typst compile --pdf-standard ua-1 prelab.typ

#set document(title: "Prelab: the Game of Life")
#set page(paper: "us-letter", margin: 1in, numbering: "1")
#set text(lang: "en", size: 11pt)
#set par(justify: true)
#show heading: set block(above: 1.4em, below: 0.8em)

// A figure is at most as wide as the text, and a screen reader is told its description.
#let board(file, caption, description) = figure(image(file, alt: description), caption: caption)

#title()

In the lab you will write a program that plays the Game of Life, which John Conway made up in 1970. Nobody takes turns
in it. You set up a board, and four rules decide all that follows. Before you come, work a small board by hand, so
that you will know whether your program is right.

= The board

The board is a grid of cells, and each is either alive or dead. We draw the live ones black. A cell is named by its row
and then its column, both counted from 0, as in a two-dimensional array. Its _neighbours_ are the eight cells that
touch it at a side or a corner (@neighbours).

#board("neighbours.svg", [The cell `[5][6]` and its neighbours.],
  "A board of 10 by 10. The neighbours of [5][6] are the other cells in rows 4 to 6 and columns 5 to 7.") <neighbours>

= The rules

One board is called a _generation_. To find the next, count each cell's live neighbours (@rules).

/ Birth: A dead cell with exactly three comes alive. Any other dead cell stays dead.
/ Survival: A live cell with two or three stays alive.
/ Isolation: A live cell with one or none dies.
/ Overcrowding: A live cell with four or more dies.

#board("rules.svg", [What happens to the middle cell.],
  "Four boards of 3 by 3, each before and after a step. The middle cell is born with 3 live neighbours, survives with 2, and dies with 1 and with 4.") <rules>

All cells change at the same moment. Count on the old board and write on a new one: a cell that has just been born
is nobody's neighbour until the next generation. Forgetting this is the commonest mistake in the lab.

= The edges

A cell on the edge seems to lack some neighbours. Our board _wraps_: the top row touches the bottom one, and the left
column touches the right one, so that every cell has eight (@wrapping).

#board("wrapping.svg", [Neighbours across the edges.],
  "Two boards of 10 by 10. The neighbours of [0][6] include [9][5], [9][6] and [9][7]. Those of [5][9] include [4][0], [5][0] and [6][0].") <wrapping>

Other programs treat everything beyond the edge as dead. The choice matters as soon as a pattern gets there (@edges).

#board("edges.svg", [One glider, and two kinds of edge.],
  "A glider moves down and right on a board of 7 by 7. With a dead border it becomes a block in the corner. With wrapping it comes back at the top left.") <edges>

= What can happen

Some patterns never change, some come back after a few steps, some die out, and some travel (@zoo). Each makes a good
test for your program, because you know what it must do.

#board("zoo.svg", [Patterns that stay, repeat, die out and travel.],
  "The block and the beehive stay as they are. The blinker and the toad repeat every two steps. A diagonal of six cells is gone in generation 4. The glider moves one cell down and right in four steps.") <zoo>

= Your turn

Start with five live cells in a column. @example works the first step: each number counts a cell's live neighbours,
and a ring means that it will be alive.

#board("example.svg", [The first step, and the reasons for the second.],
  "Generation 1 has [2][4] to [6][4] alive. Its two end cells die, and six are born, so generation 2 fills rows 3 to 5 of columns 3 to 5.") <example>

+ Fill in @worksheet, as far as generation 8.
+ Work out generation 9 too. Where have you seen it before, and what will generation 100 be?
+ Would any of your boards be different if the edges were dead? Say why.

#board("worksheet.svg", [Bring this to the lab.],
  "Generation 1 has [2][4] to [6][4] alive, on a board of 10 by 10. Seven empty grids follow.") <worksheet>
