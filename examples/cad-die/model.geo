// Stands in for a CAD system: "gmsh model.geo -" writes die.step. The deck does not use this file.
// The melt's channel, in millimetres: a round entry, a transition, a taper, and a land of 30 by 1.
SetFactory("OpenCASCADE");
Cylinder(1) = {0, 0, 0, 0, 0, 10, 10};

Point(100) = {0, 0, 10};
For i In {0:3}
  Point(101 + i) = {10*Cos((i + 0.5)*Pi/2), 10*Sin((i + 0.5)*Pi/2), 10};
EndFor
For i In {0:3}
  Circle(101 + i) = {101 + i, 100, 101 + (i + 1)%4};
EndFor
Curve Loop(100) = {101:104};

gaps[] = {4, 1, 1}; stations[] = {35, 45, 55};
For s In {0:2}
  first = 200 + 10*s;
  Point(first) = {15, gaps[s]/2, stations[s]}; Point(first + 1) = {-15, gaps[s]/2, stations[s]};
  Point(first + 2) = {-15, -gaps[s]/2, stations[s]}; Point(first + 3) = {15, -gaps[s]/2, stations[s]};
  For i In {0:3}
    Line(first + i) = {first + i, first + (i + 1)%4};
  EndFor
  Curve Loop(first) = {first:first + 3};
EndFor
Ruled ThruSections(2) = {100, 200, 210, 220};
BooleanUnion(3) = {Volume{1}; Delete;}{Volume{2}; Delete;};
Delete { Point{100}; }
Save "die.step";
