#include "cli/command_line.h"
#include "report/json.h"
#include "report/terminal.h"

namespace squall {
namespace {

class InspectCommand final : public Command {
public:
    void declare(Arguments& arguments) override { arguments.required("stream", path_, "A stream, as JSON Lines"); }

    Fault run(const Output& output) override {
        const Inspection inspection = inspect(parse_stream(DiskSource().read(path_), path_));
        output.report(inspection_text(inspection), [&] { return inspection_json(inspection); });
        return Fault::kNone;
    }

private:
    std::string path_;
};

const bool kInspectAdded =
    add_command({"inspect", "Say what weather a stream holds, and why", std::make_shared<InspectCommand>()});

}  // namespace
}  // namespace squall
