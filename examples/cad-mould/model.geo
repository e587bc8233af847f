// Stands in for a CAD system: "gmsh model.geo -" writes mould.step. The deck does not use this file.
// A cover, in millimetres: a piece of a dome, 900 by 600 in plan. Its pad is a loose patch in a hole of that shape.
SetFactory("OpenCASCADE");
Sphere(1) = {450, 300, -900, 1100};
Rotate {{1, 0, 0}, {450, 300, -900}, Pi/2} { Volume{1}; }
Rotate {{0, 1, 0}, {450, 300, -900}, Pi/2} { Volume{1}; }
Delete { Volume{1}; }
Box(2) = {0, 0, -100, 900, 600, 400};
Box(3) = {330, 200, -100, 240, 200, 400};
pad[] = BooleanIntersection{Surface{1};}{Volume{3};};
cover[] = BooleanIntersection{Surface{1}; Delete;}{Volume{2}; Delete;};
BooleanDifference{Surface{cover[]}; Delete;}{Volume{3}; Delete;}
Save "mould.step";
