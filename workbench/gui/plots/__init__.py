"""The renderer for the screen: a Chart through pyqtgraph, with hover, selection and export."""
