/* Capturing a launch's arguments, and checking them as a call would. */
#ifndef TEFF_CORE_ARGUMENTS_H
#define TEFF_CORE_ARGUMENTS_H

#include <teff/base/compiler.h>
#include <teff/core/diagnostics.h>
#include <teff/core/parameters.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

/* In all of these the first variable argument is not the kernel's, which makes a launch without arguments legal C. */
#define TEFF_IMPL_HEAD(...) TEFF_IMPL_HEAD_(__VA_ARGS__, )
#define TEFF_IMPL_HEAD_(head, ...) head

/* Evaluates each argument once, into a variable. Two calls that never run, with the parenthesised `leading` arguments
   in front, then give the diagnostics of a plain call: the first its errors, and the second its warnings. */
// clang-format off
#define TEFF_IMPL_CAPTURE(rank, kernel, leading, ...)                                                                  \
  TEFF_IMPL_READ_PARAMETERS(kernel)                                                                                    \
  TEFF_IMPL_EACH(TEFF_IMPL_CAPTURE_ONE, __VA_ARGS__)                                                                   \
  TEFF_IMPL_ARGUMENTS_FIT(rank, 0 TEFF_IMPL_EACH(TEFF_IMPL_ADD_BYTES, __VA_ARGS__));                                   \
  TEFF_IMPL_LAXLY(typedef __typeof__(__typeof__(TEFF_IMPL_FROM_VOID(                                                   \
      (kernel)(TEFF_IMPL_LIST leading TEFF_IMPL_CAPTURED(__VA_ARGS__)))) *) teff_impl_R)                               \
  TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_SAME_TYPE(teff_impl_R, void *) || TEFF_IMPL_SAME_TYPE(teff_impl_R, int),           \
                          "a kernel returns void");                                                                    \
  TEFF_IMPL_STRICTLY(if (0) TEFF_IMPL_CALLEE(kernel, leading)(TEFF_IMPL_LIST leading TEFF_IMPL_WRITTEN(__VA_ARGS__)))  \
  (void)0

/* The kernel, unless the first call was wrong. Compilers then make teff_impl_R an int, and this is a function that
   takes anything, so that no other call repeats the error. */
#ifdef __cplusplus
#define TEFF_IMPL_CALLEE(kernel, leading) kernel
#else
#define TEFF_IMPL_CALLEE(kernel, leading)                                                                              \
  _Generic((teff_impl_R)0, void *: kernel, default: (void (*)(__typeof__(TEFF_IMPL_HEAD leading), ...))0)
#endif
// clang-format on

#define TEFF_IMPL_CAPTURE_ONE(n, a) TEFF_IMPL_HOLD(n, teff_impl_arg##n, a);
#define TEFF_IMPL_ADD_BYTES(n, a) +TEFF_IMPL_ARGUMENT_BYTES(__typeof__(teff_impl_arg##n))

/* The captured variables, and the arguments as they were written, each after a comma. */
#define TEFF_IMPL_CAPTURED(...) TEFF_IMPL_EACH(TEFF_IMPL_CAPTURED_ONE, __VA_ARGS__)
#define TEFF_IMPL_CAPTURED_ONE(n, a) , teff_impl_arg##n
#define TEFF_IMPL_WRITTEN(...) TEFF_IMPL_EACH(TEFF_IMPL_WRITTEN_ONE, __VA_ARGS__)
#define TEFF_IMPL_WRITTEN_ONE(n, a) , a

// clang-format off
/* Applies f(n, argument) to each argument after the first. */
#define TEFF_IMPL_EACH(f, ...) TEFF_IMPL_CAT(TEFF_IMPL_EACH_, TEFF_IMPL_ARGUMENT_COUNT(__VA_ARGS__))(f, __VA_ARGS__)
#define TEFF_IMPL_ARGUMENT_COUNT(...) TEFF_IMPL_ARGUMENT_COUNT_(__VA_ARGS__, MANY, MANY, MANY, MANY, \
  64, 63, 62, 61, 60, 59, 58, 57, \
  56, 55, 54, 53, 52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, \
  28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, )
#define TEFF_IMPL_ARGUMENT_COUNT_( \
  a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, \
  a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, a36, a37, a38, a39, a40, a41, a42, \
  a43, a44, a45, a46, a47, a48, a49, a50, a51, a52, a53, a54, a55, a56, a57, a58, a59, a60, a61, a62, a63, a64, a65, \
  a66, a67, a68, n, ...) n
#define TEFF_IMPL_EACH_MANY(f, ...) TEFF_IMPL_STATIC_ASSERT(0, "a launch takes at most 64 arguments");
#define TEFF_IMPL_EACH_0(f, h)
#define TEFF_IMPL_EACH_1(f, h, a) f(1, a)
#define TEFF_IMPL_EACH_2(f, h, a, ...) f(2, a) TEFF_IMPL_EACH_1(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_3(f, h, a, ...) f(3, a) TEFF_IMPL_EACH_2(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_4(f, h, a, ...) f(4, a) TEFF_IMPL_EACH_3(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_5(f, h, a, ...) f(5, a) TEFF_IMPL_EACH_4(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_6(f, h, a, ...) f(6, a) TEFF_IMPL_EACH_5(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_7(f, h, a, ...) f(7, a) TEFF_IMPL_EACH_6(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_8(f, h, a, ...) f(8, a) TEFF_IMPL_EACH_7(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_9(f, h, a, ...) f(9, a) TEFF_IMPL_EACH_8(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_10(f, h, a, ...) f(10, a) TEFF_IMPL_EACH_9(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_11(f, h, a, ...) f(11, a) TEFF_IMPL_EACH_10(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_12(f, h, a, ...) f(12, a) TEFF_IMPL_EACH_11(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_13(f, h, a, ...) f(13, a) TEFF_IMPL_EACH_12(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_14(f, h, a, ...) f(14, a) TEFF_IMPL_EACH_13(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_15(f, h, a, ...) f(15, a) TEFF_IMPL_EACH_14(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_16(f, h, a, ...) f(16, a) TEFF_IMPL_EACH_15(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_17(f, h, a, ...) f(17, a) TEFF_IMPL_EACH_16(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_18(f, h, a, ...) f(18, a) TEFF_IMPL_EACH_17(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_19(f, h, a, ...) f(19, a) TEFF_IMPL_EACH_18(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_20(f, h, a, ...) f(20, a) TEFF_IMPL_EACH_19(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_21(f, h, a, ...) f(21, a) TEFF_IMPL_EACH_20(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_22(f, h, a, ...) f(22, a) TEFF_IMPL_EACH_21(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_23(f, h, a, ...) f(23, a) TEFF_IMPL_EACH_22(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_24(f, h, a, ...) f(24, a) TEFF_IMPL_EACH_23(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_25(f, h, a, ...) f(25, a) TEFF_IMPL_EACH_24(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_26(f, h, a, ...) f(26, a) TEFF_IMPL_EACH_25(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_27(f, h, a, ...) f(27, a) TEFF_IMPL_EACH_26(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_28(f, h, a, ...) f(28, a) TEFF_IMPL_EACH_27(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_29(f, h, a, ...) f(29, a) TEFF_IMPL_EACH_28(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_30(f, h, a, ...) f(30, a) TEFF_IMPL_EACH_29(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_31(f, h, a, ...) f(31, a) TEFF_IMPL_EACH_30(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_32(f, h, a, ...) f(32, a) TEFF_IMPL_EACH_31(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_33(f, h, a, ...) f(33, a) TEFF_IMPL_EACH_32(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_34(f, h, a, ...) f(34, a) TEFF_IMPL_EACH_33(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_35(f, h, a, ...) f(35, a) TEFF_IMPL_EACH_34(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_36(f, h, a, ...) f(36, a) TEFF_IMPL_EACH_35(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_37(f, h, a, ...) f(37, a) TEFF_IMPL_EACH_36(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_38(f, h, a, ...) f(38, a) TEFF_IMPL_EACH_37(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_39(f, h, a, ...) f(39, a) TEFF_IMPL_EACH_38(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_40(f, h, a, ...) f(40, a) TEFF_IMPL_EACH_39(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_41(f, h, a, ...) f(41, a) TEFF_IMPL_EACH_40(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_42(f, h, a, ...) f(42, a) TEFF_IMPL_EACH_41(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_43(f, h, a, ...) f(43, a) TEFF_IMPL_EACH_42(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_44(f, h, a, ...) f(44, a) TEFF_IMPL_EACH_43(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_45(f, h, a, ...) f(45, a) TEFF_IMPL_EACH_44(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_46(f, h, a, ...) f(46, a) TEFF_IMPL_EACH_45(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_47(f, h, a, ...) f(47, a) TEFF_IMPL_EACH_46(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_48(f, h, a, ...) f(48, a) TEFF_IMPL_EACH_47(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_49(f, h, a, ...) f(49, a) TEFF_IMPL_EACH_48(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_50(f, h, a, ...) f(50, a) TEFF_IMPL_EACH_49(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_51(f, h, a, ...) f(51, a) TEFF_IMPL_EACH_50(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_52(f, h, a, ...) f(52, a) TEFF_IMPL_EACH_51(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_53(f, h, a, ...) f(53, a) TEFF_IMPL_EACH_52(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_54(f, h, a, ...) f(54, a) TEFF_IMPL_EACH_53(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_55(f, h, a, ...) f(55, a) TEFF_IMPL_EACH_54(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_56(f, h, a, ...) f(56, a) TEFF_IMPL_EACH_55(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_57(f, h, a, ...) f(57, a) TEFF_IMPL_EACH_56(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_58(f, h, a, ...) f(58, a) TEFF_IMPL_EACH_57(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_59(f, h, a, ...) f(59, a) TEFF_IMPL_EACH_58(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_60(f, h, a, ...) f(60, a) TEFF_IMPL_EACH_59(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_61(f, h, a, ...) f(61, a) TEFF_IMPL_EACH_60(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_62(f, h, a, ...) f(62, a) TEFF_IMPL_EACH_61(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_63(f, h, a, ...) f(63, a) TEFF_IMPL_EACH_62(f, , __VA_ARGS__)
#define TEFF_IMPL_EACH_64(f, h, a, ...) f(64, a) TEFF_IMPL_EACH_63(f, , __VA_ARGS__)

/* gcc does not declare a variable whose initialiser is wrong. It finds these in its place, and says no more. */
#if defined(TEFF_IMPL_HIDES_MACROS) && !defined(__cplusplus)
extern const int teff_impl_arg0 TEFF_IMPL_CAPTURED(,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,);
#endif
// clang-format on

#endif
