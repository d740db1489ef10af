#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/model/open_model.h"
#include "core/solve/json.h"
#include "core/solve/spending.h"

#include <iostream>

namespace pal::cli {
namespace {

Status describe(const Request& request, const Options& options) {
    const auto model = openModel(chosenModel(options));
    if (!model) {
        return refuse(model.error());
    }
    if (options.curl) {
        const QString command = (*model)->asCurl(request);
        if (command.isEmpty()) {
            return refuse({QObject::tr("That model has no address for curl to call. Choose one on a server with -m.")});
        }
        options.json ? printJson(QJsonObject{{"curl", command}}) : print(command + '\n');
        return Success;
    }
    const PromptSize size = QCoro::waitFor((*model)->measure(request, {}));
    options.json ? printJson(QJsonObject{{"tokens", size.tokens},
                                         {"exact", size.exact},
                                         {"context", size.context ? QJsonValue(*size.context) : QJsonValue()}})
                 : print(describeSize(size) + '\n');
    return Success;
}

} // namespace

Status render(const Options& options) {
    const auto posed =
        chosenInputs(options).and_then([&](const Inputs& inputs) { return chosenProblem(options, inputs); });
    if (!posed) {
        return refuse(posed.error());
    }
    const Request& request = posed->problem.request;
    if (options.curl || options.tokens) {
        return describe(request, options);
    }
    if (options.json) {
        writeJson(std::cout, request);
    } else {
        print(requestText(request.messages));
    }
    return Success;
}

} // namespace pal::cli
