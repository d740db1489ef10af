// Times the Data sets page on the newest run in PALWB_HOME: from each action until its rows are painted.
// It prints JSON: the number of rows, and for each kind of action the seconds of each, and of its longest stall.
#include "ui/main_window.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>
#include <QTreeWidget>
#include <nlohmann/json.hpp>

#include <iostream>

namespace {

class Driver {
public:
    Driver() {
        m_window.resize(1366, 768);
        m_window.show();
        m_ticker.setTimerType(Qt::PreciseTimer);
        m_ticker.callOnTimeout([this] { m_stall = std::max(m_stall, m_sinceTick.restart()); });
        m_ticker.start(1);
        m_sinceTick.start();
        waitUntil([start = QDeadlineTimer(1000)] { return start.hasExpired(); });
    }

    void run() {
        time("open", [this] { find<QTabBar>("pageTabs").setCurrentIndex(1); });
        QTableView& table = find<QTableView>("rows");
        const auto rowsCame = [this] { m_awaitsRows = false; };
        QObject::connect(table.model(), &QAbstractItemModel::modelReset, rowsCame);
        QObject::connect(table.model(), &QAbstractItemModel::dataChanged, rowsCame);
        const int rows = table.model()->rowCount();
        for (const int percent : {50, 100, 25}) {
            QScrollBar& bar = *table.verticalScrollBar();
            time("scroll", [&] { bar.setValue(bar.maximum() / 100 * percent); });
        }
        for (int column = table.model()->columnCount() - 1; column >= 0; --column) {
            timeQuery("sort", [&] { table.horizontalHeader()->setSortIndicator(column, Qt::DescendingOrder); });
        }
        QTreeWidget& groups = find<QTreeWidget>("groups");
        for (const int group : {groups.topLevelItemCount() - 1, 0}) {
            timeQuery("filter", [&] { groups.setCurrentItem(groups.topLevelItem(group)); });
        }
        timeQuery("search", [this] { find<QLineEdit>("rowSearch").setText("77"); });
        std::cout << nlohmann::ordered_json{{"rows", rows}, {"actions", m_actions}} << '\n';
    }

private:
    template <typename Widget>
    Widget& find(const char* name) const {
        return *m_window.findChild<Widget*>(name);
    }

    static void waitUntil(const std::function<bool()>& done) {
        for (const QDeadlineTimer limit(20'000); !done();) {
            if (limit.hasExpired()) {
                qFatal("The table never showed its rows");
            }
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    void time(const char* what, const std::function<void()>& act) {
        QElapsedTimer clock;
        clock.start();
        m_sinceTick.start();
        m_stall = 0;
        act();
        const QTableView& table = find<QTableView>("rows");
        waitUntil([&] { return !m_awaitsRows && table.model()->index(table.rowAt(1), 2).data().isValid(); });
        table.viewport()->repaint();
        m_actions[what].push_back({{"seconds", static_cast<double>(clock.nsecsElapsed()) / 1e9},
                                   {"stall", static_cast<double>(std::max(m_stall, m_sinceTick.elapsed())) / 1e3}});
        waitUntil([rest = QDeadlineTimer(100)] { return rest.hasExpired(); });
    }

    void timeQuery(const char* what, const std::function<void()>& act) {
        m_awaitsRows = true;
        time(what, act);
    }

    pal::ui::MainWindow m_window;
    nlohmann::ordered_json m_actions;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    qint64 m_stall = 0;
    bool m_awaitsRows = false;
};

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    Driver().run();
}
