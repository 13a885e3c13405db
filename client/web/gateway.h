#pragma once

#include "client/web/backend.h"
#include "client/web/exchange.h"
#include "client/web/page_files.h"
#include "client/web/site_policy.h"

namespace puzzled::client {

// Sends each request to the page's files or to a method of SolverService. Thread-safe.
class Gateway {
 public:
  Gateway(SitePolicy policy, PageFiles files, Target target, Connection connection);

  void Answer(Exchange& exchange);

 private:
  const SitePolicy policy_;
  const PageFiles files_;
  Backend backend_;
};

}  // namespace puzzled::client
