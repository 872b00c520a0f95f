// Runs the real kernels' source on the host, one thread after another, the last first.
#include <string>

#include "stand_in.h"

#define __global__ __attribute__((visibility("hidden")))
#define __device__

static struct { unsigned x; } gridDim, blockDim, blockIdx, threadIdx;

static int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
static float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
static long long __double_as_longlong(double value) { return __builtin_bit_cast(long long, value); }

template <typename T> T& at(long long address) {
  if (address % alignof(T) != 0) undefinedBehaviour("a misaligned access", address);
  return *reinterpret_cast<T*>(resolve(address, sizeof(T)));
}

#include "../../../../examples/src/main/cuda/heat.cu"
#include "../../main/cuda/kernels.cu"

// Takes a copy of the parameters, and gives what one thread does.
using Kernel = Work (*)(void** parameters);

template <typename T> static T parameter(void** all, int i) { return *static_cast<T*>(all[i]); }

template <void function(Arguments)> static Work bindArguments(void** parameters) {
  return [arguments = parameter<Arguments>(parameters, 0)] { function(arguments); };
}

static Work bindDiffuse(void** parameters) {
  Address now = parameter<Address>(parameters, 0), next = parameter<Address>(parameters, 1);
  int rows = parameter<int>(parameters, 2), columns = parameter<int>(parameters, 3);
  size_t bytes = sizeof(double) * (rows + 2) * (columns + 2);
  return [=] { diffuse((double*)resolve(now, bytes), (double*)resolve(next, bytes), rows, columns); };
}

#undef KERNEL
#define KERNEL(name, suffix, T) {#name "_" #suffix, bindArguments<name##_##suffix>},

static const struct {
  const char* name;
  Kernel kernel;
} KERNELS[] = {{"diffuse", bindDiffuse}, ALL_KERNELS};

static long modules;

extern "C" long standInModules() { return modules; }

API cuModuleLoadData(std::string** module, const char* ptx) {
  IN_CONTEXT;
  modules++;
  return *module = new std::string(ptx), SUCCESS;
}

API cuModuleUnload(std::string* module) {
  IN_CONTEXT;
  return delete module, SUCCESS;
}

API cuModuleGetFunction(Kernel* function, std::string* module, const char* name) {
  IN_CONTEXT;
  if (module->find(".entry " + std::string(name) + "(") != std::string::npos) {
    for (const auto& each : KERNELS) {
      if (strcmp(each.name, name) == 0) return *function = each.kernel, SUCCESS;
    }
  }
  return NOT_FOUND;
}

static long launches;

extern "C" long standInLaunches() { return launches; }

API cuLaunchKernel(Kernel kernel, unsigned blocks, unsigned blocksY, unsigned blocksZ,
                   unsigned threads, unsigned threadsY, unsigned threadsZ, unsigned, void* stream,
                   void** parameters, void**) {
  IN_CONTEXT;
  if (blocks == 0 || threads == 0 || threads > 1024 || blocksY * blocksZ * threadsY * threadsZ != 1) {
    return INVALID_VALUE;
  }
  launches++;
  return enqueue(stream, [=, thread = kernel(parameters)] {
    gridDim.x = blocks;
    blockDim.x = threads;
    for (blockIdx.x = blocks; blockIdx.x-- > 0;) {
      for (threadIdx.x = threads; threadIdx.x-- > 0;) thread();
    }
  });
}
