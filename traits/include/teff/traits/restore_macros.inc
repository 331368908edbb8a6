/* Undoes hide_macros.inc. */
#ifndef __cplusplus
#pragma pop_macro("ceil")
#pragma pop_macro("copysign")
#pragma pop_macro("fabs")
#pragma pop_macro("floor")
#pragma pop_macro("fma")
#pragma pop_macro("fmax")
#pragma pop_macro("fmin")
#pragma pop_macro("fmod")
#pragma pop_macro("logb")
#pragma pop_macro("remainder")
#pragma pop_macro("rint")
#pragma pop_macro("round")
#pragma pop_macro("sqrt")
#endif
