#include "client/web/page_files.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/installation.h"

namespace puzzled::client {
namespace {

const char* TypeOf(const std::string& path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".json")) return "application/json";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "text/plain; charset=utf-8";
}

}  // namespace

absl::StatusOr<PageFiles> PageFiles::Read() {
  PageFiles files;
  std::error_code shows_below;
  for (const auto& entry : std::filesystem::directory_iterator(PageFolder(), shows_below)) {
    std::ifstream file(entry.path());
    files.Add("/" + entry.path().filename().string(), {std::istreambuf_iterator<char>(file), {}});
  }
  if (files.files_["/index.html"].empty()) {
    return absl::InternalError(absl::StrCat("the page is missing from ", PageFolder().native()));
  }
  return files;
}

void PageFiles::Add(const std::string& path, std::string text) { files_[path] = std::move(text); }

bool PageFiles::Answer(http::Exchange& exchange) const {
  const auto file =
      files_.find(exchange.path() == "/" ? "/index.html" : std::string(exchange.path()));
  if (file == files_.end()) return false;
  exchange.SetHeader("Cache-Control", "no-cache");
  exchange.SetHeader("Cross-Origin-Resource-Policy", "same-origin");
  exchange.SetHeader("Content-Security-Policy",
                     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                     "connect-src 'self'; base-uri 'none'; form-action 'none'; "
                     "frame-ancestors 'none'; require-trusted-types-for 'script'");
  exchange.Respond(200, TypeOf(file->first), file->second);
  return true;
}

}  // namespace puzzled::client
