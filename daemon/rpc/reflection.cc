#include "daemon/rpc/reflection.h"

#include <set>

#include "daemon/rpc/error_details.h"
#include "daemon/rpc/request_bytes.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "grpc/reflection/v1alpha/reflection.pb.h"

namespace puzzled::daemon {
namespace {

using google::protobuf::DescriptorPool;
using google::protobuf::FileDescriptor;
using Request = grpc::reflection::v1alpha::ServerReflectionRequest;
using Response = grpc::reflection::v1alpha::ServerReflectionResponse;

constexpr size_t kMaxQueryBytes = 4096;

void SetNotFound(Response& response) {
  response.mutable_error_response()->set_error_code(static_cast<int>(absl::StatusCode::kNotFound));
  response.mutable_error_response()->set_error_message("the daemon has no such file or symbol");
}

// The file comes first, and then all that it imports.
void SetFile(const FileDescriptor* file, Response& response) {
  if (file == nullptr) {
    SetNotFound(response);
    return;
  }
  std::vector<const FileDescriptor*> files = {file};
  std::set<const FileDescriptor*> seen = {file};
  for (size_t next = 0; next < files.size(); ++next) {
    google::protobuf::FileDescriptorProto proto;
    files[next]->CopyTo(&proto);
    response.mutable_file_descriptor_response()->add_file_descriptor_proto(
        proto.SerializeAsString());
    for (int index = 0; index < files[next]->dependency_count(); ++index) {
      const FileDescriptor* const imported = files[next]->dependency(index);
      if (seen.insert(imported).second) files.push_back(imported);
    }
  }
}

}  // namespace

void Reflection::Serve(const std::shared_ptr<Stream>& stream) const {
  clients_.ReadThen(stream, /*is_brief=*/false, [this, stream](const Stream::Received& request) {
    if (!request.ok() || !request->has_value()) {
      clients_.Finish(stream, CloseWith(request.status(), /*build=*/nullptr));
      return;
    }
    absl::StatusOr<std::string> response = Answer(**request);
    if (response.ok()) {
      clients_.WriteThen(stream, *std::move(response), [this, stream] { Serve(stream); });
    } else {
      clients_.Finish(stream, CloseWith(response.status(), /*build=*/nullptr));
    }
  });
}

absl::StatusOr<std::string> Reflection::Answer(const std::string& bytes) const {
  Request request;
  if (bytes.size() > kMaxQueryBytes || !request.ParseFromString(bytes)) return MalformedRequest();
  Response response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;

  // None of the daemon's messages has extensions.
  const DescriptorPool& pool = *DescriptorPool::generated_pool();
  const std::string& extended = request.all_extension_numbers_of_type();
  if (request.has_list_services()) {
    for (const std::string& name : services_) {
      response.mutable_list_services_response()->add_service()->set_name(name);
    }
  } else if (request.has_file_by_filename()) {
    SetFile(pool.FindFileByName(request.file_by_filename()), response);
  } else if (request.has_file_containing_symbol()) {
    SetFile(pool.FindFileContainingSymbol(request.file_containing_symbol()), response);
  } else if (pool.FindMessageTypeByName(extended) != nullptr) {
    response.mutable_all_extension_numbers_response()->set_base_type_name(extended);
  } else {
    SetNotFound(response);
  }
  return response.SerializeAsString();
}

}  // namespace puzzled::daemon
