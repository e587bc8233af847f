// A comment
DefineConstant[ h = {0.1, Name "Size"}, n = 3 ];
If (!Exists(w)) w = 2; EndIf
Include "other.geo"; /* more */ Merge 'part.step';
For i In {1:n} Point(i) = {i, 0, 0, h}; EndFor
