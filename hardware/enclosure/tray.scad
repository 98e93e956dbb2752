// A dice tray with a USB camera module looking straight down. Not yet printed.
// Sizes are in millimetres. The mast is as tall as the lens needs to see the whole floor.

include <shapes.scad>

/* [Part] */
part = "assembled"; // [tray, mast, assembled]

/* [Tray] */
floor_size = [160, 120];
depth = 30;
wall = 2.4;
// How far the walls lean out, which keeps their shadow off the floor.
flare = 6;

/* [Camera] */
// Degrees across the picture's short side.
view_angle = 48;
// Between the module's mounting holes, which form a square.
hole_spacing = 28;
// From the module's board to the front of its lens.
lens_length = 18;

/* [Mast] */
beam = 14;
// Between the mast and its socket.
clearance = 0.25;

/* [Hidden] */
tallest_die = 22;
// The top of a die against the wall must still be in the picture.
lens_height = wall + tallest_die + (floor_size.y / 2) / tan(view_angle / 2);
plate = hole_spacing + 12;
plate_height = lens_height + lens_length;
centre = floor_size / 2;
socket = [centre.x, floor_size.y + flare + 2 * wall + beam / 2];
reach = socket.y - centre.y;

module bowl(margin, bottom, top) hull() {
    translate([0, 0, bottom]) linear_extrude(nudge) rounded(floor_size, 15, margin);
    translate([0, 0, top]) linear_extrude(nudge) rounded(floor_size, 15, margin + flare);
}

module tray() {
    difference() {
        union() {
            bowl(wall, 0, depth);
            translate([socket.x - beam / 2 - 2 * wall, floor_size.y, 0])
                cube([beam + 4 * wall, socket.y - floor_size.y + beam / 2 + 2 * wall, depth]);
        }
        bowl(0, wall, depth + nudge);
        translate([socket.x, socket.y, wall]) linear_extrude(depth)
            square(beam + 2 * clearance, center = true);
    }
}

// As it stands, with its foot at the origin. The plate is the arm's top, so it prints upside down.
module mast() {
    top = plate_height + 3;
    translate([0, 0, wall]) linear_extrude(top - wall) square(beam, center = true);
    translate([-beam / 2, plate / 2 - reach, top - beam]) cube([beam, reach - plate / 2, beam]);
    translate([0, -reach, plate_height]) linear_extrude(3) difference() {
        translate([-plate / 2, -plate / 2]) rounded([plate, plate], 4, nudge);
        square(hole_spacing - 8, center = true); // for the cable
        at_each([for (x = [-1, 1], y = [-1, 1]) [x, y] * hole_spacing / 2]) circle(d = 2.3);
    }
}

if (part == "tray") tray();
if (part == "mast") translate([0, 0, plate_height + 3]) rotate([0, 180, 0]) mast();
if (part == "assembled") {
    color("SlateGray") tray();
    color("LightSteelBlue") translate(socket) mast();
    // Stand-ins for the picture only.
    translate([centre.x, centre.y, lens_height]) {
        color("Black") cylinder(d = 14, h = lens_length - 2);
        color("ForestGreen") translate([0, 0, lens_length - 2]) linear_extrude(1.6)
            square(hole_spacing + 4, center = true);
    }
    color("Ivory") at_each([[50, 75, wall], [95, 60, wall]]) rotate(25) cube(16);
}
