// The parts of the NDK that have something behind them here: the log,
// properties, assets and bitmaps.

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <string>

#include "loader/java.h"
#include "loader/system_symbols.h"

namespace screenproof::hosted {
namespace {

int WriteLog(int priority, const char* tag, const char* text) {
  const std::string line = std::to_string(priority) + "\n" +
                           (tag == nullptr ? "" : tag) + "\n" +
                           (text == nullptr ? "" : text);
  AskJava("log", line.c_str());
  return 1;
}

// As much as logd takes.
using LogLine = std::array<char, 4068>;

int FormatLog(int priority, const char* tag, const char* format,
              va_list values) {
  LogLine text;
  std::vsnprintf(text.data(), text.size(), format, values);
  return WriteLog(priority, tag, text.data());
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is
// __android_log_print.
int PrintLog(int priority, const char* tag, const char* format, ...) {
  va_list values;
  va_start(values, format);
  FormatLog(priority, tag, format, values);
  va_end(values);
  return 1;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is
// __android_log_assert.
void FailAssertion(const char* condition, const char* /*tag*/,
                   const char* format, ...) {
  LogLine text;
  va_list values;
  va_start(values, format);
  if (format != nullptr)
    std::vsnprintf(text.data(), text.size(), format, values);
  va_end(values);
  AbortWith(format != nullptr ? text.data() : condition);
}

int ReadProperty(const char* name, char* value) {
  constexpr size_t kLongestProperty = 92;
  std::snprintf(value, kLongestProperty, "%s",
                AskJava("property", name).value_or("").c_str());
  return static_cast<int>(std::strlen(value));
}

// Its bytes follow it.
struct Asset {
  int64_t size;
  int64_t position;
  char* bytes() { return reinterpret_cast<char*>(this + 1); }
};

Asset* OpenAsset(void* /*manager*/, const char* name) {
  const std::optional<std::string> bytes = AskJava("asset", name);
  if (!bytes) return nullptr;
  auto* const asset = static_cast<Asset*>(AllocateAligned(
      alignof(std::max_align_t), sizeof(Asset) + bytes->size() + 1));
  *asset = {std::ssize(*bytes), 0};
  std::memcpy(asset->bytes(), bytes->c_str(), bytes->size() + 1);
  return asset;
}

int ReadAsset(Asset* asset, void* into, size_t size) {
  const size_t count = std::min<size_t>(size, asset->size - asset->position);
  std::memcpy(into, asset->bytes() + asset->position, count);
  asset->position += static_cast<int64_t>(count);
  return static_cast<int>(count);
}

int64_t SeekAsset(Asset* asset, int64_t offset, int from) {
  offset += from == SEEK_CUR   ? asset->position
            : from == SEEK_END ? asset->size
                               : 0;
  return offset < 0 || offset > asset->size ? -1 : asset->position = offset;
}

int DescribeBitmap(JNIEnv* /*env*/, jobject bitmap, void* description) {
  const std::optional<std::string> fields =
      AskJava("describeBitmap", nullptr, bitmap);
  if (fields) std::memcpy(description, fields->data(), fields->size());
  return fields ? 0 : -1;
}

// Java keeps the copy until it is unlocked, and answers with its address.
int LockPixels(JNIEnv* /*env*/, jobject bitmap, void** pixels) {
  const std::optional<std::string> address =
      AskJava("lockPixels", nullptr, bitmap);
  if (address && pixels != nullptr)
    std::memcpy(static_cast<void*>(pixels), address->data(), sizeof(void*));
  return address ? 0 : -1;
}

int UnlockPixels(JNIEnv* /*env*/, jobject bitmap) {
  return AskJava("unlockPixels", nullptr, bitmap) ? 0 : -1;
}

}  // namespace

void AddAndroidSymbols(SymbolTable& table) {
  table.Add("__android_log_write", &WriteLog);
  table.Add(
      "__android_log_buf_write",
      +[](int /*buffer*/, int priority, const char* tag, const char* text) {
        return WriteLog(priority, tag, text);
      });
  table.Add("__android_log_vprint", &FormatLog);
  table.Add("__android_log_print", &PrintLog);
  table.Add("__android_log_assert", &FailAssertion);
  table.Add("__system_property_get", &ReadProperty);
  table.Add(
      "android_get_device_api_level", +[] {
        return std::stoi(
            AskJava("property", "ro.build.version.sdk").value_or("0"));
      });
  table.Ignore({"__system_property_find", "__android_log_is_loggable",
                "ATrace_isEnabled", "ATrace_beginSection", "ATrace_endSection",
                "ATrace_beginAsyncSection", "ATrace_endAsyncSection",
                "ATrace_setCounter"});

  // An app has one set of assets, so any address will do for their manager.
  table.Add(
      "AAssetManager_fromJava", +[](JNIEnv* env) { return env; });
  table.Add("AAssetManager_open", &OpenAsset);
  table.Add("AAsset_read", &ReadAsset);
  table.Add({"AAsset_seek", "AAsset_seek64"}, &SeekAsset);
  table.Add(
      {"AAsset_getLength", "AAsset_getLength64"},
      +[](Asset* asset) { return asset->size; });
  table.Add(
      {"AAsset_getRemainingLength", "AAsset_getRemainingLength64"},
      +[](Asset* asset) { return asset->size - asset->position; });
  table.Add(
      "AAsset_getBuffer", +[](Asset* asset) { return asset->bytes(); });
  table.Add(
      {"AAsset_openFileDescriptor", "AAsset_openFileDescriptor64"},
      +[] { return -1; });
  table.Add("AAsset_close", &FreeOwned);

  table.Add("AndroidBitmap_getInfo", &DescribeBitmap);
  table.Add("AndroidBitmap_lockPixels", &LockPixels);
  table.Add("AndroidBitmap_unlockPixels", &UnlockPixels);
}

}  // namespace screenproof::hosted
