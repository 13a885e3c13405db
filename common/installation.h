// Where the parts of puzzled are. All paths follow from the running program's own, so that a build
// tree or an installation works wherever it is put.

#pragma once

#include <filesystem>

namespace puzzled {

std::filesystem::path InstallationRoot();
std::filesystem::path DaemonProgram();
std::filesystem::path WorkerProgram();
std::filesystem::path PythonHost();
std::filesystem::path BundledPluginFolder();
std::filesystem::path PageFolder();
std::filesystem::path SourceFolder();

}  // namespace puzzled
