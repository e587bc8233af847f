// A rectangular tube in a calibrator with water channels, in millimetres: a quarter of both, between the planes
// x = 0 and y = 0. The tube moves along z, through air, the calibrator and air again.
DefineConstant[
  n = 8,                                    // cells through the tube's wall
  width = 40, height = 24, wall = 2,        // of the whole tube
  before = 40, length = 600, after = 160,   // along the line
  steel = 20, channel = 8                   // the calibrator's thickness, and the diameter of its channels
];
a = width/2; b = height/2; h = 24/n;

// The tube's section: two patches that meet in a mitre, with cells that are finer towards the cooled side.
Point(1) = {a - wall, 0, 0}; Point(2) = {a - wall, b - wall, 0}; Point(3) = {0, b - wall, 0};
Point(4) = {a, 0, 0};        Point(5) = {a, b, 0};               Point(6) = {0, b, 0};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {4, 5}; Line(4) = {5, 6};
Line(5) = {4, 1}; Line(6) = {5, 2}; Line(7) = {6, 3};
Curve Loop(1) = {3, 6, -1, -5}; Plane Surface(1) = {1};
Curve Loop(2) = {4, 7, -2, -6}; Plane Surface(2) = {2};
Transfinite Curve{5:7} = n + 1 Using Progression 3^(1/n);
Transfinite Curve{-1, -3} = n + 1 Using Progression 3^(1/n);
Transfinite Curve{2, 4} = Ceil(1.5*n) + 1 Using Progression 3^(1/(1.5*n));
Transfinite Surface{1, 2};
Recombine Surface{1, 2};

// The calibrator's section, with a channel beside each face of the tube.
Point(7) = {a + steel, 0, 0, h}; Point(8) = {a + steel, b + steel, 0, h}; Point(9) = {0, b + steel, 0, h};
Line(8) = {4, 7}; Line(9) = {7, 8}; Line(10) = {8, 9}; Line(11) = {9, 6};
Curve Loop(3) = {8, 9, 10, 11, -4, -3};
cx[] = {a + steel/2, a/2}; cy[] = {0.6*b, b + steel/2};
For c In {0:1}
  o = 20 + 10*c;
  Point(o) = {cx[c], cy[c], 0};
  For k In {1:4}
    Point(o + k) = {cx[c] + channel/2*Cos(k*Pi/2), cy[c] + channel/2*Sin(k*Pi/2), 0, 0.7*h};
  EndFor
  For k In {1:4}
    Circle(o + k) = {o + k, o, o + 1 + k%4};
  EndFor
  Curve Loop(4 + c) = {o + 1:o + 4};
EndFor
Plane Surface(3) = {3, 4, 5};

// The calibrator begins at z = 0, where the layers are thinnest.
layers = 5*n;
For k In {1:layers}
  ones[k - 1] = 1; ends[k - 1] = (k/layers)^1.5;
EndFor
// For each surface in turn, Extrude lists the far end, the volume, and the side that each of its curves sweeps.
cooled[] = Extrude {0, 0, length} { Surface{1, 2, 3}; Layers{ones[], ends[]}; Recombine; };
early[] = Extrude {0, 0, -before} { Surface{1, 2}; Layers{n}; Recombine; };
late[] = Extrude {0, 0, after} { Surface{cooled[0], cooled[6]}; Layers{2*n}; Recombine; };

Physical Volume("tube") = {early[{1, 7}], cooled[{1, 7}], late[{1, 7}]};
Physical Volume("calibrator") = {cooled[13]};
Physical Surface("from_die") = {early[{0, 6}]};
Physical Surface("to_haul_off") = {late[{0, 6}]};
Physical Surface("sizing_faces") = {cooled[{2, 8}]};
Physical Surface("water") = {cooled[{20:27}]};
Physical Surface("air") = {early[{2, 8}], late[{2, 8}], cooled[{12, 15, 16}], 3};
