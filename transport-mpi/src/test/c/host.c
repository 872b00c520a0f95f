// An application in C that initialises MPI, and then runs a Java main class in a JVM of its own.
// Usage: host -Djava.class.path=PATH CLASS/WITH/SLASHES
#include <jni.h>
#include <mpi.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  // Naming the communicator makes the linker copy Open MPI's object for it into this program.
  MPI_Barrier(MPI_COMM_WORLD);

  JavaVMOption options[] = {{argv[1]}, {"--enable-native-access=ALL-UNNAMED"}, {"-XX:-UsePerfData"},
                            {"-XX:ErrorFile=/dev/null"}, {"-XX:-CreateCoredumpOnCrash"}};
  JavaVMInitArgs arguments = {JNI_VERSION_21, sizeof options / sizeof *options, options};
  JavaVM *jvm;
  JNIEnv *java;
  if (JNI_CreateJavaVM(&jvm, (void **)&java, &arguments) != JNI_OK) {
    return 1;
  }
  jclass program = (*java)->FindClass(java, argv[2]);
  jmethodID start = (*java)->GetStaticMethodID(java, program, "main", "([Ljava/lang/String;)V");
  jobject none = (*java)->NewObjectArray(java, 0, (*java)->FindClass(java, "java/lang/String"), NULL);
  (*java)->CallStaticVoidMethod(java, program, start, none);
  if ((*java)->ExceptionCheck(java)) {
    (*java)->ExceptionDescribe(java);
    return 1;
  }
  return MPI_Finalize();
}
