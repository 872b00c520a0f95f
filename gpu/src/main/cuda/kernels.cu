// Tutti's kernels. Their results equal the host's bit for bit, so the arithmetic is Java's, and the
// order of a fold never depends on the schedule. After a change, run scripts/build-ptx.

using Word = long long;
using Unsigned = unsigned long long;

// In the order of Op.Kind. A complex number is two elements, so only its product needs an op.
enum Op {
  SUM, PRODUCT, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR,
  MIN_LOC, MAX_LOC, COMPLEX_PRODUCT
};

// Blocks with gaps between them. The first element is number `phase` of its block.
struct Level {
  Word phase, block, gap;
};

// Elements from `address` on, within `depth` levels of blocks, the innermost first.
struct View {
  Word address, depth;
  Level levels[8];
};

struct Float16 {
  unsigned short bits;
};

struct Bfloat16 {
  unsigned short bits;
};

// The one parameter of every kernel. Kernels.java fills it.
struct Arguments {
  View to, from, right;
  Word count;    // elements, or for a scatter-reduce distinct items
  Word op;
  Word width;    // elements in an indexed item
  Word indices;  // the address of each item's index
  Word starts;   // the address of where each distinct item's share of `order` starts, and the end
  Word order;    // the address of the source items' numbers, by target and then in rising order
};

#ifdef __CUDACC__
// A build for the host supplies its own, which checks each address.
template <typename T> __device__ T& at(Word address) { return *reinterpret_cast<T*>(address); }
#endif

template <typename T> __device__ T& element(const View& view, Word i) {
#pragma unroll 1
  for (int k = 0; k < view.depth; k++) {
    i += (view.levels[k].phase + i) / view.levels[k].block * view.levels[k].gap;
  }
  return at<T>(view.address + i * Word(sizeof(T)));
}

__device__ inline Word entry(Word list, Word i) { return at<Word>(list + i * Word(sizeof(Word))); }

#define FOR_EACH(i, end)                                                  \
  _Pragma("unroll 1")                                                     \
  for (Word i = Word(blockIdx.x) * blockDim.x + threadIdx.x; i < (end);   \
       i += Word(gridDim.x) * blockDim.x)

// Halves are converted without the device's own instructions, so that a build for the host runs the
// same code. Narrowing rounds to the nearest, with ties to even.
__device__ inline float toFloat(Bfloat16 half) { return __int_as_float(unsigned(half.bits) << 16); }

__device__ inline float toFloat(Float16 half) {
  int shifted = (half.bits & 0x7fff) << 13;
  float magnitude = shifted >= 0x7c00 << 13 ? __int_as_float(shifted | 0x7f800000)
                                            : __int_as_float(shifted) * 0x1p112f;
  return __int_as_float(__float_as_int(magnitude) | unsigned(half.bits & 0x8000) << 16);
}

__device__ inline void roundTo(Bfloat16& half, float value) {
  unsigned bits = __float_as_int(value);
  half.bits = value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

__device__ inline void roundTo(Float16& half, float value) {
  const unsigned overflow = 0x477ff000, leastNormal = 0x38800000, rebias = 112 << 23;
  unsigned bits = __float_as_int(value), magnitude = bits & 0x7fffffff;
  // The last bit of 0.5f is worth the least subnormal, so adding it rounds to a multiple of that.
  unsigned rounded =
      value != value            ? 0x7e00
      : magnitude >= overflow   ? 0x7c00
      : magnitude < leastNormal ? __float_as_int(__int_as_float(magnitude) + 0.5f) & 0x7ff
                                : (magnitude - rebias + 0xfff + (magnitude >> 13 & 1)) >> 13;
  half.bits = (bits >> 16 & 0x8000) | rounded;
}

// A number that orders as the value does, with -0.0 below 0.0 and NaN at one end.
template <typename T> __device__ Word key(T value, bool) { return value; }

__device__ inline Word floatingKey(Word bits, bool isNan, bool nanIsLowest) {
  const Word highest = 0x7fffffffffffffffLL;
  return isNan ? (nanIsLowest ? ~highest : highest) : bits < 0 ? bits ^ highest : bits;
}

__device__ inline Word key(float value, bool nanIsLowest) {
  return floatingKey(__float_as_int(value), value != value, nanIsLowest);
}

__device__ inline Word key(double value, bool nanIsLowest) {
  return floatingKey(__double_as_longlong(value), value != value, nanIsLowest);
}

// Not fmin and fmax, which drop a NaN.
template <typename T> __device__ T extreme(bool minimum, T a, T b) {
  return (minimum ? key(b, true) < key(a, true) : key(b, false) > key(a, false)) ? b : a;
}

// Signed overflow is undefined in C++, so integers wrap as unsigned ones.
template <typename T> __device__ T combine(int op, T a, T b) {
  switch (op) {
    case SUM: return T(Unsigned(a) + Unsigned(b));
    case PRODUCT: return T(Unsigned(a) * Unsigned(b));
    case BIT_AND: return a & b;
    case BIT_OR: return a | b;
    case BIT_XOR: return a ^ b;
    case LOGICAL_AND: return a != 0 && b != 0;
    case LOGICAL_OR: return a != 0 || b != 0;
    case LOGICAL_XOR: return (a != 0) != (b != 0);
    default: return extreme(op == MIN, a, b);
  }
}

template <typename T> __device__ T combineFloating(int op, T a, T b) {
  return op == SUM ? a + b : op == PRODUCT ? a * b : extreme(op == MIN, a, b);
}

__device__ inline float combine(int op, float a, float b) { return combineFloating(op, a, b); }
__device__ inline double combine(int op, double a, double b) { return combineFloating(op, a, b); }

template <typename T> __device__ T combineHalves(int op, T a, T b) {
  roundTo(a, combine(op, toFloat(a), toFloat(b)));
  return a;
}

__device__ inline Float16 combine(int op, Float16 a, Float16 b) { return combineHalves(op, a, b); }
__device__ inline Bfloat16 combine(int op, Bfloat16 a, Bfloat16 b) { return combineHalves(op, a, b); }

// Which types have the ops on pairs: those with locations, and those that are complex numbers' parts.
template <typename T> constexpr bool HAS_LOCATIONS = true;
template <> constexpr bool HAS_LOCATIONS<unsigned short> = false;
template <> constexpr bool HAS_LOCATIONS<Float16> = false;
template <> constexpr bool HAS_LOCATIONS<Bfloat16> = false;
template <typename T> constexpr bool IS_PART = false;
template <> constexpr bool IS_PART<float> = true;
template <> constexpr bool IS_PART<double> = true;

// What an op combines at a time: a value and, from MIN_LOC on, its location or imaginary part.
template <typename T> struct Unit {
  T value, second;

  __device__ Unit(int op, const View& view, Word i)
      : value(element<T>(view, i)), second(op >= MIN_LOC ? element<T>(view, i + 1) : T()) {}

  __device__ void fold(int op, const Unit& right) {
    if (op < MIN_LOC) {
      value = combine(op, value, right.value);
    } else if (op == COMPLEX_PRODUCT) {
      if constexpr (IS_PART<T>) {
        T real = value * right.value - second * right.second;
        second = value * right.second + second * right.value;
        value = real;
      }
    } else if constexpr (HAS_LOCATIONS<T>) {
      Word mine = key(value, op == MIN_LOC), theirs = key(right.value, op == MIN_LOC);
      if (mine == theirs ? key(right.second, false) < key(second, false)
                         : (theirs < mine) == (op == MIN_LOC)) {
        *this = right;
      }
    }
  }

  __device__ void store(int op, const View& view, Word i) const {
    element<T>(view, i) = value;
    if (op >= MIN_LOC) element<T>(view, i + 1) = second;
  }
};

// The widest load and store, which a reduction needs to keep up with a copy.
template <typename T> struct alignas(16) Vector {
  static const int LENGTH = 16 / sizeof(T);
  T lanes[LENGTH];
};

// Returns how many elements it has dealt with.
template <typename T> __device__ Word reduceVectors(const Arguments& a) {
  if (a.op >= MIN_LOC || (a.to.depth | a.from.depth | a.right.depth) != 0 ||
      ((a.to.address | a.from.address | a.right.address) & 15) != 0) {
    return 0;
  }
  const Word vectors = a.count / Vector<T>::LENGTH;
  FOR_EACH(i, vectors) {
    Vector<T> left = at<Vector<T>>(a.from.address + 16 * i);
    Vector<T> right = at<Vector<T>>(a.right.address + 16 * i);
#pragma unroll
    for (int lane = 0; lane < Vector<T>::LENGTH; lane++) {
      left.lanes[lane] = combine(int(a.op), left.lanes[lane], right.lanes[lane]);
    }
    at<Vector<T>>(a.to.address + 16 * i) = left;
  }
  return vectors * Vector<T>::LENGTH;
}

template <typename T> __device__ void reduce(const Arguments& a) {
  const int op = a.op, shift = op >= MIN_LOC;
  const Word done = reduceVectors<T>(a);
  FOR_EACH(unit, (a.count - done) >> shift) {
    Word i = done + (unit << shift);
    Unit<T> result(op, a.from, i);
    result.fold(op, Unit<T>(op, a.right, i));
    result.store(op, a.to, i);
  }
}

// One thread folds all that goes to a unit of the target, in order, so nothing is atomic.
template <typename T> __device__ void scatterReduce(const Arguments& a) {
  const int op = a.op, shift = op >= MIN_LOC;
  FOR_EACH(unit, (a.count * a.width) >> shift) {
    Word item = (unit << shift) / a.width, within = (unit << shift) % a.width;
    Word target = entry(a.indices, item) * a.width + within;
    Unit<T> result(op, a.to, target);
#pragma unroll 1
    for (Word k = entry(a.starts, item), end = entry(a.starts, item + 1); k < end; k++) {
      result.fold(op, Unit<T>(op, a.from, entry(a.order, k) * a.width + within));
    }
    result.store(op, a.to, target);
  }
}

template <typename T> __device__ void copy(const Arguments& a) {
  FOR_EACH(i, a.count) element<T>(a.to, i) = element<T>(a.from, i);
}

template <typename T> __device__ void widen(const Arguments& a) {
  FOR_EACH(i, a.count) element<float>(a.to, i) = toFloat(element<T>(a.from, i));
}

template <typename T> __device__ void narrow(const Arguments& a) {
  FOR_EACH(i, a.count) roundTo(element<T>(a.to, i), element<float>(a.from, i));
}

__device__ inline Word indexed(const Arguments& a, Word i) {
  return entry(a.indices, i / a.width) * a.width + i % a.width;
}

template <typename T> __device__ void gather(const Arguments& a) {
  FOR_EACH(i, a.count) element<T>(a.to, i) = element<T>(a.from, indexed(a, i));
}

template <typename T> __device__ void scatter(const Arguments& a) {
  FOR_EACH(i, a.count) element<T>(a.to, indexed(a, i)) = element<T>(a.from, i);
}

#define KERNEL(name, suffix, T) \
  extern "C" __global__ void name##_##suffix(Arguments a) { name<T>(a); }
#define MOVES(bytes, T) KERNEL(copy, bytes, T) KERNEL(gather, bytes, T) KERNEL(scatter, bytes, T)
#define FOLDS(type, T) KERNEL(reduce, type, T) KERNEL(scatterReduce, type, T)
#define HALVES(type, T) FOLDS(type, T) KERNEL(widen, type, T) KERNEL(narrow, type, T)
#define ALL_KERNELS                                                               \
  MOVES(1, signed char) MOVES(2, short) MOVES(4, int) MOVES(8, Word)              \
  FOLDS(byte, signed char) FOLDS(short, short) FOLDS(int, int) FOLDS(long, Word)  \
  FOLDS(float, float) FOLDS(double, double) FOLDS(char, unsigned short)           \
  HALVES(float16, Float16) HALVES(bfloat16, Bfloat16)

ALL_KERNELS
