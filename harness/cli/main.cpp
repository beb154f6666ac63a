#include <string_view>

#include "cli/command_line.h"
#include "suite/worker.h"

int main(int argc, char** argv) {
    using namespace squall;
    if (argc == 2 && std::string_view(argv[1]) == "worker") {
        serve_jobs();
        return 0;
    }
    return static_cast<int>(dispatch(argc, argv));
}
