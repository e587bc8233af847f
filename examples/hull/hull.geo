// The mould of a 10 m hull, in metres, with x from the transom to the bow and z up.
// Each side of a section is an arc of a circle. It leaves the keel at the deadrise, which steepens towards the bow.
DefineConstant[ h = 0.05 ];
length = 10; girth = 2.1;

// The surface is cut along these stations, and along these distances from the keel, which are below 0 to starboard.
stations[] = {0, 3.2, 4.2, 5, length};
levels[] = {-girth, -1.4, -0.7, 0, 0.7, 0.8, 1.3, 1.4, girth};
last_station = #stations[] - 1; last_level = #levels[] - 1;

// Makes the point p at the station x and the distance s.
Macro HullPoint
  forward = (x/length)^3;
  deadrise = (10 + 62*forward)*Pi/180;
  curvature = (85*Pi/180 - deadrise)/girth;
  angle = deadrise + curvature*Abs(s);
  side = (s < 0) ? -1 : 1;
  rocker = 0.25*(1 - x/6)^2;
  p = newp;
  Point(p) = {x, side*(Sin(angle) - Sin(deadrise))/curvature, rocker + (Cos(deadrise) - Cos(angle))/curvature};
Return

For i In {0:last_station}
  For j In {0:last_level}
    x = stations[i]; s = levels[j]; Call HullPoint;
    corner~{i}~{j} = p;
  EndFor
EndFor

pieces = 8;
For i In {0:last_station}
  For j In {0:last_level}
    If (i < last_station)
      through[] = {corner~{i}~{j}};
      For k In {1:pieces - 1}
        x = stations[i] + k/pieces*(stations[i + 1] - stations[i]); s = levels[j]; Call HullPoint;
        through[] += p;
      EndFor
      along~{i}~{j} = newl; Spline(along~{i}~{j}) = {through[], corner~{i + 1}~{j}};
      line~{j}[i] = along~{i}~{j};
    EndIf
    If (j < last_level)
      through[] = {corner~{i}~{j}};
      For k In {1:pieces - 1}
        x = stations[i]; s = levels[j] + k/pieces*(levels[j + 1] - levels[j]); Call HullPoint;
        through[] += p;
      EndFor
      across~{i}~{j} = newl; Spline(across~{i}~{j}) = {through[], corner~{i}~{j + 1}};
    EndIf
  EndFor
EndFor

skin[] = {};
For i In {0:last_station - 1}
  For j In {0:last_level - 1}
    outline = newll;
    Curve Loop(outline) = {along~{i}~{j}, across~{i + 1}~{j}, -along~{i}~{j + 1}, -across~{i}~{j}};
    patch = news; Surface(patch) = {outline};
    If (i == 1 && j == 5)
      Physical Surface("pad") = {patch};
    Else
      skin[] += patch;
    EndIf
  EndFor
EndFor
Physical Surface("skin") = {skin[]};

Physical Curve("keel") = {line_3[]};
Physical Curve("bilge_branches") = {line_2[], line_4[]};
Physical Curve("side_branches") = {line_1[], line_7[]};
Physical Curve("sheer") = {line_0[], line_8[]};

// The lines are fed amidships.
Physical Point("keel_feed") = {corner_3_3};
Physical Point("bilge_feed") = {corner_3_2, corner_3_4};
Physical Point("side_feed") = {corner_3_1, corner_3_7};

Mesh.MeshSizeMin = h; Mesh.MeshSizeMax = h;
