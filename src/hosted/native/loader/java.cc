#include "loader/java.h"

#include <jvmti.h>

#include <array>
#include <cstring>
#include <vector>

#include "device/device.h"
#include "loader/life.h"

namespace screenproof::hosted {
namespace {

JavaVM* jvm = nullptr;
jclass native_code = nullptr;
jobject app_threads = nullptr;
// The JVM's own functions.
jniNativeInterface* plain = nullptr;
// The JVM as the app gets it.
JNIInvokeInterface_ app_functions;
JavaVM app_jvm{&app_functions};

std::string TextOf(JNIEnv* env, jstring text) {
  const char* const letters = env->GetStringUTFChars(text, nullptr);
  std::string copy = letters;
  env->ReleaseStringUTFChars(text, letters);
  return copy;
}

jbyteArray BytesOf(JNIEnv* env, std::string_view text) {
  jbyteArray bytes = env->NewByteArray(static_cast<jsize>(text.size()));
  env->SetByteArrayRegion(bytes, 0, static_cast<jsize>(text.size()),
                          reinterpret_cast<const jbyte*>(text.data()));
  return bytes;
}

// Its thread becomes one of the app's, which the scheduler watches and the
// process's death ends.
jint AttachThread(JavaVM* /*vm*/, void** env, void* passed) {
  JavaVMAttachArgs arguments{JNI_VERSION_1_6,
                             passed == nullptr
                                 ? nullptr
                                 : static_cast<JavaVMAttachArgs*>(passed)->name,
                             app_threads};
  return jvm->AttachCurrentThreadAsDaemon(env, &arguments);
}

// It leaves an exception pending, which ends the Java code that called.
void Report(JNIEnv* env, const Ending& ending) {
  env->ExceptionClear();
  env->CallStaticVoidMethod(
      native_code, env->GetStaticMethodID(native_code, "onEnding", "(I[B)V"),
      static_cast<jint>(ending.kind), BytesOf(env, ending.why));
}

void RunForJava(JNIEnv* env, Life& life, const std::function<void()>& code) {
  const Ending ending = RunGuarded(life, code);
  if (ending.kind != Ending::Kind::kReturned) Report(env, ending);
}

// These pass on the arguments and the result of any native method, by the
// System V ABI: six integers and eight floats are in registers, the rest on the
// stack, and the result in rax or xmm0.
struct StackWords {
  std::array<uint64_t, 32> words;
};
struct AnyResult {
  int64_t integer;
  double real;
};
using AnyMethod = AnyResult (*)(JNIEnv*, int64_t, int64_t, int64_t, int64_t,
                                int64_t, double, double, double, double, double,
                                double, double, double, StackWords);

struct Binding {
  Life* life;
  AnyMethod method;
};

AnyResult EnterMethod(JNIEnv* env, int64_t b, int64_t c, int64_t d, int64_t e,
                      int64_t f, double r0, double r1, double r2, double r3,
                      double r4, double r5, double r6, double r7,
                      StackWords rest) {
  const Binding& binding = *static_cast<const Binding*>(StubValue());
  AnyResult result{};
  const auto call = [&] {
    result = binding.method(env, b, c, d, e, f, r0, r1, r2, r3, r4, r5, r6, r7,
                            rest);
  };
  RunForJava(env, *binding.life, std::ref(call));
  return result;
}

// The JVM's table of functions serves all native code. These differ for the
// app's.

jint RegisterMethods(JNIEnv* env, jclass type, const JNINativeMethod* methods,
                     jint count) {
  std::vector<JNINativeMethod> guarded(methods, methods + count);
  for (JNINativeMethod& method : guarded) {
    if (!Life::IsAppCode(method.fnPtr)) continue;
    Life& life = Life::Current();
    // ART takes this for a method that is quick.
    if (method.signature[0] == '!') ++method.signature;
    method.fnPtr = life.MakeStub(
        reinterpret_cast<const void*>(&EnterMethod),
        new Binding{&life, reinterpret_cast<AnyMethod>(method.fnPtr)});
  }
  return plain->RegisterNatives(env, type, guarded.data(), count);
}

jclass FindAppClass(JNIEnv* env, const char* name) {
  if (!Life::IsAppCode(__builtin_return_address(0)))
    return plain->FindClass(env, name);
  // Libraries look for a class to throw while another exception is pending.
  jthrowable pending = env->ExceptionOccurred();
  env->ExceptionClear();
  jstring text = env->NewStringUTF(name);
  jobject found = env->CallStaticObjectMethod(
      native_code,
      env->GetStaticMethodID(native_code, "findClass",
                             "(Ljava/lang/String;)Ljava/lang/Class;"),
      text);
  env->DeleteLocalRef(text);
  if (pending != nullptr && found != nullptr) env->Throw(pending);
  return static_cast<jclass>(found);
}

jint GetAppJvm(JNIEnv* env, JavaVM** result) {
  if (!Life::IsAppCode(__builtin_return_address(0)))
    return plain->GetJavaVM(env, result);
  *result = &app_jvm;
  return JNI_OK;
}

// A reference that stayed would keep all classes of a dead life.
template <auto kFunction, auto kAccount>
jobject NewReference(JNIEnv* env, jobject object) {
  jobject reference = (plain->*kFunction)(env, object);
  if (reference != nullptr && Life::IsAppCode(__builtin_return_address(0))) {
    const std::lock_guard lock(Life::Current().mutex);
    (Life::Current().*kAccount).insert(reference);
  }
  return reference;
}

template <auto kFunction, auto kAccount>
void DeleteReference(JNIEnv* env, jobject reference) {
  if (RunningLife() != nullptr ||
      Life::IsAppCode(__builtin_return_address(0))) {
    const std::lock_guard lock(Life::Current().mutex);
    (Life::Current().*kAccount).erase(reference);
  }
  (plain->*kFunction)(env, reference);
}

void ReplaceFunctions() {
  jvmtiEnv* tools = nullptr;
  jvm->GetEnv(reinterpret_cast<void**>(&tools), JVMTI_VERSION_1_2);
  jniNativeInterface* own = nullptr;
  tools->GetJNIFunctionTable(&plain);
  tools->GetJNIFunctionTable(&own);
  own->RegisterNatives = &RegisterMethods;
  own->FindClass = &FindAppClass;
  own->GetJavaVM = &GetAppJvm;
  own->NewGlobalRef =
      &NewReference<&jniNativeInterface::NewGlobalRef, &Life::references>;
  own->DeleteGlobalRef =
      &DeleteReference<&jniNativeInterface::DeleteGlobalRef, &Life::references>;
  own->NewWeakGlobalRef = &NewReference<&jniNativeInterface::NewWeakGlobalRef,
                                        &Life::weak_references>;
  own->DeleteWeakGlobalRef =
      &DeleteReference<&jniNativeInterface::DeleteWeakGlobalRef,
                       &Life::weak_references>;
  own->FatalError = [](JNIEnv* /*env*/, const char* message) {
    Leave(Ending::Kind::kCrashed,
          "signal 6 (SIGABRT), abort message: ", message);
  };
  tools->SetJNIFunctionTable(own);
  app_functions = *jvm->functions;
  app_functions.AttachCurrentThread =
      app_functions.AttachCurrentThreadAsDaemon = &AttachThread;
}

}  // namespace

std::optional<std::string> AskJava(const char* method, const char* name,
                                   jobject object) {
  JNIEnv* env = nullptr;
  const bool was_attached =
      jvm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) == JNI_OK;
  if (!was_attached && jvm->AttachCurrentThreadAsDaemon(
                           reinterpret_cast<void**>(&env), nullptr) != JNI_OK)
    return std::nullopt;
  constexpr jint kLocalReferences = 4;
  env->PushLocalFrame(kLocalReferences);
  jthrowable pending = env->ExceptionOccurred();
  env->ExceptionClear();
  std::optional<std::string> answer;
  if (auto* const bytes = static_cast<jbyteArray>(env->CallStaticObjectMethod(
          native_code,
          env->GetStaticMethodID(native_code, method,
                                 "([BLjava/lang/Object;)[B"),
          BytesOf(env, name == nullptr ? "" : name), object))) {
    answer.emplace(env->GetArrayLength(bytes), '\0');
    env->GetByteArrayRegion(bytes, 0, static_cast<jsize>(answer->size()),
                            reinterpret_cast<jbyte*>(answer->data()));
  }
  env->ExceptionClear();
  if (pending != nullptr) env->Throw(pending);
  env->PopLocalFrame(nullptr);
  if (!was_attached) jvm->DetachCurrentThread();
  return answer;
}

void ReportEndOfThread(const Ending& ending) {
  JNIEnv* env = nullptr;
  if (jvm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&env),
                                       nullptr) != JNI_OK)
    return;
  Report(env, ending);
  env->ExceptionClear();
  jvm->DetachCurrentThread();
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_NativeCode_prepare(
    JNIEnv* env, jclass type, jobject threads) {
  env->GetJavaVM(&jvm);
  native_code = static_cast<jclass>(env->NewGlobalRef(type));
  app_threads = env->NewGlobalRef(threads);
  WatchForFaults();
  ReplaceFunctions();
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_NativeCode_beginLife(
    JNIEnv* env, jclass /*type*/, jstring folder) {
  Life::Begin(TextOf(env, folder));
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_NativeCode_endLife(
    JNIEnv* env, jclass /*type*/) {
  Life::Current().End(env);
}

SCREENPROOF_EXPORT jboolean
Java_screenproof_hosted_runtime_NativeCode_isAnyThreadAtWork(JNIEnv* /*env*/,
                                                             jclass /*type*/) {
  return static_cast<jboolean>(Life::Current().IsBusy());
}

// Returns why not, or null.
SCREENPROOF_EXPORT jstring Java_screenproof_hosted_runtime_NativeCode_open(
    JNIEnv* env, jclass /*type*/, jstring path) {
  const std::string name = TextOf(env, path);
  std::string error;
  bool is_open = true;
  RunForJava(env, Life::Current(),
             [&] { is_open = Life::Current().Open(name, error) != nullptr; });
  return is_open ? nullptr : env->NewStringUTF(error.c_str());
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_NativeCode_runOnLoad(
    JNIEnv* env, jclass /*type*/, jstring path) {
  const std::string name = TextOf(env, path);
  std::string error;
  RunForJava(env, Life::Current(), [&] {
    if (void* const on_load =
            Life::Current().Open(name, error)->FindOwn("JNI_OnLoad"))
      reinterpret_cast<jint (*)(JavaVM*, void*)>(on_load)(&app_jvm, nullptr);
  });
}

SCREENPROOF_EXPORT jboolean Java_screenproof_hosted_runtime_NativeCode_bind(
    JNIEnv* env, jclass /*type*/, jclass owner, jstring name,
    jstring descriptor, jstring symbol) {
  const std::string wanted = TextOf(env, symbol);
  for (const Library* const library : Life::Current().libraries()) {
    void* const function = library->FindOwn(wanted);
    if (function == nullptr) continue;
    std::string method_name = TextOf(env, name);
    std::string signature = TextOf(env, descriptor);
    const JNINativeMethod method{method_name.data(), signature.data(),
                                 function};
    return static_cast<jboolean>(RegisterMethods(env, owner, &method, 1) ==
                                 JNI_OK);
  }
  return JNI_FALSE;
}

}  // namespace screenproof::hosted
