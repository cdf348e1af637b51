// Every string comes from JSON and is shown as it is.
#let report = json(bytes(sys.inputs.report))
#let letter = report.letterhead.paper == "Letter"
#let accent = rgb("#17406d")
#let muted = rgb("#55606e")
#let hairline = 0.4pt + rgb("#c5ccd6")

// A name has no spaces to break at. One that is wider than its cell breaks anywhere.
#let fitted(words) = layout(cell => {
  show regex("\S{10,}"): word => context {
    let letters = word.text.clusters().map(box).join()
    if measure(letters).width > cell.width { letters } else { word }
  }
  words
})

#set document(title: report.running_title)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.3em, spacing: 0.7em)
#set heading(numbering: (..numbers) => if numbers.pos().len() == 1 { numbering("1", ..numbers) })
#set page(
  paper: if letter { "us-letter" } else { "a4" },
  margin: (x: if letter { 1in } else { 2.245cm }, top: 2.5cm, bottom: 2.3cm),
  header: align(center, text(size: 9.5pt, weight: "bold", fill: rgb("#a85400"), report.notice)),
  footer: context text(size: 9pt, fill: muted, grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    report.running_title,
    [Page #counter(page).display() of #counter(page).final().first()],
  )),
)
#show heading.where(level: 1): set text(size: 14pt, fill: accent)
#show heading.where(level: 1): set block(above: 1.6em, below: 0.8em)
#show figure.caption: it => align(left, text(size: 9.5pt, it))
#show figure: set block(above: 1.2em, below: 1.2em)

#let subheading(words) = block(above: 1.4em, below: 0.7em, sticky: true, text(size: 11.5pt, weight: "bold", fill: accent, words))

#let facts(it) = table(
  columns: (4.3cm, 1fr),
  stroke: none,
  inset: (left: 0pt, right: 8pt, y: 4pt),
  ..it.rows.map(((label, value)) => (text(fill: muted, label), fitted(value))).flatten(),
)

#let headline(it) = block(
  width: 100%, above: 1.4em, below: 1.2em, inset: 14pt, breakable: false,
  fill: rgb("#eef3f9"), stroke: (left: 3pt + accent),
  {
    text(size: 13pt, fill: accent, it.label)
    h(0.8em)
    text(size: 24pt, weight: "bold", fill: accent, it.value)
    for line in it.lines { par(line) }
  },
)

#let data-table(it) = block(above: 1.1em, below: 1.1em, breakable: it.rows.len() > 10 or it.rows.flatten().join().len() > 900, {
  set text(size: if it.small { 9pt } else { 10pt })
  set par(leading: 0.45em)
  table(
    columns: it.widths.map(width => width * 1fr),
    align: (column, row) => (if column >= it.numeric_from { right } else { left }) + (if row == 0 { bottom } else { top }),
    stroke: (column, row) => (bottom: if row == 0 { 0.8pt + accent } else { hairline }),
    inset: (x: 4pt, y: 4.5pt),
    table.header(..it.titles.map(title => strong(title))),
    ..it.rows.flatten().map(cell => table.cell(breakable: cell.len() > 600, fitted(cell))),
  )
})

#let signatures(it) = block(above: 1.2em, breakable: false, grid(
  columns: it.people.map(_ => 1fr),
  column-gutter: 1.2cm,
  ..it.people.map(((role, name)) => {
    v(1.1cm)
    line(length: 100%, stroke: 0.5pt)
    v(-0.6em)
    text(size: 9.5pt, fill: muted, role + ": signature and date")
    linebreak()
    name
  }),
))

#let head = report.letterhead
#if head.lab != "" or head.logo != none {
  grid(
    columns: (1fr, auto),
    align: horizon,
    column-gutter: 1em,
    text(size: 12pt, weight: "bold", head.lab),
    if head.logo != none { box(width: 5cm, align(right, image(bytes(head.logo), height: 1.3cm, fit: "contain"))) },
  )
}
#text(size: 22pt, weight: "bold", fill: accent, report.title)
#v(-1.1em)
#text(fill: muted, report.subtitle)
#v(-0.4em)
#line(length: 100%, stroke: 0.8pt + accent)

#for (at, it) in report.blocks.enumerate() {
  // Nobody should sign a page that has nothing else on it.
  let is-signed = report.blocks.at(at + 1, default: it).kind == "SignatureLines"
  if it.kind == "Heading" {
    if it.new_page { pagebreak(weak: true) }
    heading(it.text)
  } else if it.kind == "Subheading" {
    subheading(it.text)
  } else if it.kind == "Paragraph" {
    // A section's opening words stay on the page of the table or figure that they introduce.
    let introduces = at > 0 and report.blocks.at(at - 1).kind.ends-with("eading")
    block(sticky: introduces or is-signed, inset: (left: if it.indented { 1.2em } else { 0em }), par(if it.small { text(size: 9pt, fill: muted, it.text) } else { it.text }))
  } else if it.kind == "Bullets" {
    list(..it.items)
  } else if it.kind == "Facts" {
    block(sticky: is-signed, facts(it))
  } else if it.kind == "Headline" {
    headline(it)
  } else if it.kind == "SignatureLines" {
    signatures(it)
  } else if it.kind == "Table" {
    data-table(it)
  } else if it.kind == "Figure" {
    figure(image(bytes(it.svg), format: "svg", width: 100%, alt: it.title), caption: it.caption)
  }
}
