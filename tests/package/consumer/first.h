/* Like cublas_v2.h, this cannot stand inside extern "C". */
#ifndef FIRST_H
#define FIRST_H
#ifdef __cplusplus
template <class T> struct only_with_cxx_linkage {};
#endif
#endif
