#pragma once

#include "client/web/backend.h"
#include "client/web/gateway_report.h"
#include "client/web/page_files.h"
#include "client/web/side_thread.h"
#include "client/web/site_policy.h"
#include "common/http/server.h"

namespace puzzled::client {

// Sends each request to the page's files or to a method of SolverService. It must last as long as
// the process.
class Gateway final : public http::Handler {
 public:
  Gateway(SitePolicy policy, PageFiles files, Target target, Connection connection,
          GatewayReport& report);

  void Answer(const std::shared_ptr<http::Exchange>& shared) override;
  void OnEnd(const Outcome& outcome) override;
  void OnCut(http::Cut why) override { report_.AddCut(why); }

 private:
  const SitePolicy policy_;
  const PageFiles files_;
  Backend backend_;
  SideThread side_;
  GatewayReport& report_;
};

}  // namespace puzzled::client
