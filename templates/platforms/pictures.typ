// One page for each SVG drawing, in a font that is built into Typst.
#set page(width: auto, height: auto, margin: 0pt)
#for drawing in json(bytes(sys.inputs.drawings)) {
  let lettered = drawing.replace("\"sans-serif\"", "\"Libertinus Serif\"", count: 1)
  page(image(bytes(lettered), format: "svg"))
}
