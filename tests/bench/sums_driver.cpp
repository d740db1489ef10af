// Reads JSON Lines with a `reply` or an `answer`. For each, writes the calculations found and the time that took.
#include "core/teach/sums.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        const QJsonObject row = QJsonDocument::fromJson(line.c_str()).object();
        const QString prose = row[row.contains("reply") ? "reply" : "answer"].toString();
        QElapsedTimer timer;
        timer.start();
        const QList<pal::Sum> sums = pal::checkSums(prose);
        const qint64 nanoseconds = timer.nsecsElapsed();
        QJsonArray found;
        for (const pal::Sum& sum : sums) {
            found << QJsonObject{{"start", sum.start},   {"length", sum.length}, {"expression", sum.expression},
                                 {"stated", sum.stated}, {"right", sum.right},   {"slip", sum.isSlip}};
        }
        const QJsonDocument report(QJsonObject{{"sums", found}, {"nanoseconds", nanoseconds}});
        std::cout << report.toJson(QJsonDocument::Compact).toStdString() << '\n';
    }
}
