"""Hands its odd ranks to a JVM in the same process. Usage: host.py LIBJVM CLASS_PATH CLASS/WITH/SLASHES"""
import sys
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char_p, c_int, c_void_p, cast

from mpi4py import MPI


class Option(Structure):
    _fields_ = [("text", c_char_p), ("extra", c_void_p)]


class Arguments(Structure):
    _fields_ = [("version", c_int), ("count", c_int), ("options", POINTER(Option)), ("lenient", c_bool)]


def run_java(*options):
    words = [*options, "-Djava.class.path=" + sys.argv[2], "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData"]
    array = (Option * len(words))(*(Option(word.encode()) for word in words))
    jvm, env = c_void_p(), c_void_p()
    assert CDLL(sys.argv[1]).JNI_CreateJavaVM(byref(jvm), byref(env), byref(Arguments(0x150000, len(words), array))) == 0
    table = cast(env, POINTER(POINTER(c_void_p)))[0]

    def jni(index, *arguments):
        """Calls the function with that index in JNI's table."""
        return c_void_p(CFUNCTYPE(c_void_p, *[c_void_p] * (1 + len(arguments)))(table[index])(env, *arguments))

    find_class, exception_occurred, exception_describe, get_static_method, call_static_void = 6, 15, 16, 113, 143
    program = jni(find_class, sys.argv[3].encode())
    main = jni(get_static_method, program, b"main", b"([Ljava/lang/String;)V")
    jni(call_static_void, program, main, byref(c_void_p()))
    if jni(exception_occurred):
        jni(exception_describe)
        MPI.COMM_WORLD.Abort(1)


world = MPI.COMM_WORLD
part = world.Split(color=world.rank % 2, key=-world.rank)
if world.rank % 2 == 1:
    run_java("-Dtutti.transport=mpi", f"-Dtutti.mpi.communicator={part.py2f()}", f"-Dworld.rank={world.rank}")
print(f"python sums to {part.allreduce(1)} of {world.allreduce(1)}\n", end="")
