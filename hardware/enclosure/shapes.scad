// Shapes that the case and the tray share.

$fn = 40;
nudge = 0.01; // so that a cut breaks cleanly through a face

// A rectangle from the origin, grown by `margin` on every side, with round corners.
module rounded(size, radius, margin = 0) {
    offset(radius + margin) offset(-radius) square(size);
}

module at_each(points) {
    for (point = points) translate(point) children();
}
