has_program "${CXX:-c++}" || missing="$missing g++"
