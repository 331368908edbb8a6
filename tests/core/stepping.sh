# stepping.sh GDB PROGRAM KIND...
# Stops in the function KIND, whose launch must then lead to KIND_kernel within 120 steps. gcc needs about 20.
# gdb skips only some of what clang inlines, and so needs about 100.
gdb=$1 program=$2
shift 2
[ -x "$gdb" ] || { echo "gdb was not found" && exit 77; }
for kind in "$@"; do
  output=$(
    {
      echo 'skip -gfile teff/*/*.h'
      echo 'skip -gfile openmp/src/*.c'
      echo 'skip -gfile core/src/*.c'
      printf 'tbreak stepping.c:%s\nrun\n' "$kind"
      yes step | head -n 120
    } | OMP_NUM_THREADS=1 "$gdb" -q -nx "$program" 2>&1
  )
  case $output in
  *ptrace*) echo "gdb may not trace a process here" && exit 77 ;;
  *"${kind}_kernel ("*) ;;
  *) printf '%s\nThe steps did not reach %s_kernel.\n' "$output" "$kind" && exit 1 ;;
  esac
done
