# A rectangle on the map, in metres.
float64 x0
float64 y0
float64 x1
float64 y1
