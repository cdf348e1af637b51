// Every string comes from JSON and is shown as it is.
#let report = json(bytes(sys.inputs.report))
#let letter = report.paper == "Letter"
#let accent = rgb("#17406d")
#let warning = rgb("#a85400")
#let muted = rgb("#55606e")
#let hairline = 0.4pt + rgb("#c5ccd6")
#let sized(usual, compact) = if report.is_compact { compact } else { usual }

// A name has no spaces to break at. One that is wider than its cell breaks between its parts, such
// as before its extension, and only a part that is still too wide breaks anywhere.
#let fitted(words, style: it => it) = if words.match(regex("\S{10,}")) == none { style(words) } else {
  layout(cell => {
    show regex("\S{10,}"): word => context {
      let letters(part) = part.clusters().map(box).join()
      let fits(part) = measure(letters(part)).width <= cell.width
      if fits(word.text) { word } else {
        for part in word.text.matches(regex("\\.?[^._/-]+[_/-]*|.")) {
          if fits(part.text) { box(letters(part.text)) } else { letters(part.text) }
        }
      }
    }
    style(words)
  })
}

#set document(title: report.parts.first().running_title)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: sized(11pt, 10pt), hyphenate: false, ligatures: false)
#set par(leading: sized(0.6em, 0.52em), spacing: sized(0.95em, 0.85em))
#set list(indent: 0.3em, spacing: 0.7em)
#set heading(numbering: "1")
#set page(
  paper: if letter { "us-letter" } else { "a4" },
  margin: (x: if letter { 1in } else { 2.245cm }, top: sized(2.5cm, 1.8cm), bottom: sized(2.3cm, 1.8cm)),
)
#show heading: set text(size: sized(14pt, 13pt), fill: accent)
#show heading: set block(above: sized(1.6em, 1.3em), below: 0.8em)
#show figure.caption: it => align(left, text(size: sized(9.5pt, 9pt), it))
#show figure: set block(above: 1.2em, below: 1.2em)

#let subheading(words) = block(
  above: sized(1.4em, 1.2em), below: 0.7em, sticky: true,
  text(size: sized(11.5pt, 11pt), weight: "bold", fill: accent, words),
)

#let facts(it) = table(
  columns: (4.3cm, 1fr),
  stroke: none,
  inset: (left: 0pt, right: 8pt, y: sized(4pt, 2.8pt)),
  ..it.rows.map(((label, value)) => (text(fill: muted, label), fitted(value))).flatten(),
)

#let headline(it) = {
  let (colour, shade) = (
    plain: (accent, rgb("#eef3f9")),
    warning: (warning, rgb("#fdf3e7")),
    failure: (rgb("#b00020"), rgb("#fbdddd")),
  ).at(it.tone)
  block(
    width: 100%, above: 1em, below: 1em, inset: sized(11pt, 8pt), breakable: false,
    fill: shade, stroke: (left: 3pt + colour),
    {
      set par(spacing: 0.65em)
      text(size: 11pt, weight: "bold", fill: colour, it.label)
      if it.value != "" {
        h(0.8em)
        text(size: 18pt, weight: "bold", fill: colour, it.value)
      }
      for line in it.lines { par(line) }
    },
  )
}

#let first-line-strong(words) = {
  let (first, ..rest) = words.split("\n")
  text(size: 1.15em, weight: "bold", first)
  for line in rest { linebreak() + line }
}

#let data-table(it) = block(
  above: sized(1.1em, 0.7em), below: sized(1.1em, 0.9em), sticky: it.has_caveats,
  breakable: it.rows.len() > 6 or it.rows.flatten().map(str.len).sum(default: 0) > 900,
  {
    set text(size: if it.small { sized(9pt, 8.5pt) } else { sized(10pt, 9.5pt) })
    set par(leading: 0.45em)
    table(
      columns: it.widths.map(width => width * 1fr),
      align: (column, row) => (if column >= it.numeric_from { right } else { left }) + (if row == 0 { bottom } else { top }),
      stroke: (column, row) => (bottom: if row == 0 { 0.8pt + accent } else { hairline }),
      inset: (x: sized(4pt, 3pt), y: sized(4.5pt, 3.3pt)),
      table.header(..it.titles.map(title => strong(fitted(title)))),
      ..it.rows.map(row => row.enumerate().map(((column, cell)) => table.cell(
        breakable: cell.len() > 600,
        if column in it.strong { first-line-strong(cell) } else { fitted(cell) },
      ))).flatten(),
    )
  },
)

#let signatures(it) = block(above: 1em, breakable: false, grid(
  columns: it.people.map(_ => 1fr),
  column-gutter: 1.2cm,
  ..it.people.map(((caption, name)) => {
    v(sized(1.1cm, 0.9cm))
    line(length: 100%, stroke: 0.5pt)
    v(-0.4em)
    text(size: 9pt, fill: muted, caption)
    linebreak()
    name
  }),
))

#let picture(it) = figure(
  caption: it.caption,
  box(width: 100%, height: it.height * 1in, if it.svg != none {
    image(bytes(it.svg), format: "svg", width: 100%, height: 100%, fit: "contain", alt: it.title)
  }),
)

#let front(part) = {
  if report.lab != "" or report.logo != none {
    grid(
      columns: (1fr, auto),
      align: horizon,
      column-gutter: 1em,
      text(size: 12pt, weight: "bold", report.lab),
      if report.logo != none { box(width: 5cm, align(right, image(bytes(report.logo), height: 1.3cm, fit: "contain"))) },
    )
  }
  block(below: 0.8em, text(size: sized(22pt, 18pt), weight: "bold", fill: accent, part.title))
  block(above: 0.8em, below: 0.6em, text(fill: muted, part.subtitle))
  block(above: 0.6em, line(length: 100%, stroke: 0.8pt + accent))
}

#for part in report.parts {
  set text(lang: part.language)
  set page(
    header: align(center, text(size: 9.5pt, weight: "bold", fill: warning, part.notice)),
    footer: context text(size: 9pt, fill: muted, grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      part.running_title,
      part.page_number.replace("{page}", str(here().page())).replace("{pages}", str(counter(page).final().first())),
    )),
  )
  front(part)
  for (at, it) in part.blocks.enumerate() {
    // Nobody should sign a page that has nothing else on it.
    let is-signed = part.blocks.at(at + 1, default: it).kind == "SignatureLines"
    if it.kind == "Heading" {
      heading(it.text)
    } else if it.kind == "Subheading" {
      subheading(it.text)
    } else if it.kind == "Paragraph" {
      // A section's opening words stay on the page of the table or figure that they introduce.
      let introduces = at > 0 and part.blocks.at(at - 1).kind.ends-with("eading") and it.text.len() < 500
      let words = if it.lead == "" { it.text } else { strong(it.lead) + " " + it.text }
      block(
        sticky: introduces or is-signed,
        inset: (left: if it.indented { 1.2em } else { 0em }),
        par(if it.small { text(size: sized(9pt, 8.5pt), fill: muted, words) } else { words }),
      )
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
      picture(it)
    } else if it.kind == "Contents" {
      outline(title: none)
    }
  }
  if part == report.parts.last() {
    context [#metadata(counter(page).final().first()) <pages>]
  }
}
