// Times what a table asks of the last run in the PALWB_HOME given, and prints the median seconds as JSON.
#include "core/eval/comparison.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

using namespace pal;

namespace {

template <typename Value>
Value got(QCoro::Task<Result<Value>> task) {
    const Result<Value> result = QCoro::waitFor(task);
    if (!result) {
        qFatal("%s", qPrintable(result.error().message));
    }
    return *result;
}

double medianSeconds(const std::function<void()>& work) {
    std::array<double, 5> times{};
    for (double& time : times) {
        QElapsedTimer clock;
        clock.start();
        work();
        time = static_cast<double>(clock.nsecsElapsed()) / 1e9;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    qputenv("PALWB_HOME", QCoreApplication::arguments().value(1).toUtf8());
    constexpr int screenful = 50;
    const RunStore store;
    const RunId id = got(store.find("last")).id;
    const auto show = [&](const RunStore& from, const RowQuery& query) {
        got(from.rows(id, got(from.rowNumbers(id, query)).mid(0, screenful)));
    };
    const QList<int> all = got(store.rowNumbers(id, {}));

    nlohmann::ordered_json times;
    times["open"] = medianSeconds([&] {
        const RunStore fresh;
        got(fresh.runs());
        show(fresh, {});
    });
    times["scroll"] = medianSeconds([&] { got(store.rows(id, all.mid(all.size() / 2, screenful))); });
    using enum RowQuery::Order;
    for (const auto& [name, query] :
         std::initializer_list<std::pair<const char*, RowQuery>>{{"filter by verdict", {.verdicts = {Verdict::Right}}},
                                                                 {"search for a word", {.text = "total"}},
                                                                 {"sort by answer", {.order = Answer}},
                                                                 {"sort by question", {.order = Question}}}) {
        times[name] = medianSeconds([&, wanted = query] { show(store, wanted); });
    }
    times["compare"] = medianSeconds([&] { got(compareRuns(store, id, id)); });
    std::cout << times << '\n';
}
