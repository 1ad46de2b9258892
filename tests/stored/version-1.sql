-- A database as release 1.0 writes it, with every kind of record. Never change this file.
PRAGMA application_id = 1347701609;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE erased (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "erased" VALUES('476f6e65');
CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO "identity" VALUES('66d3da276b17446bb1e072d06bbd2ef9');
CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "local" VALUES('records.scrubbed','1');
INSERT INTO "local" VALUES('volume','3');
CREATE TABLE records (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    clock INTEGER NOT NULL,
    player TEXT,
    data BLOB NOT NULL,
    crc INTEGER NOT NULL);
INSERT INTO "records" VALUES(1,'4c656e61','player',1,'4c656e61',CAST('{"format":1,"clock":1,"record":{"kind":"player","id":"4c656e61","name":"Lena","origin":"class","tag":"5a","alias":"","approved":true,"school_class":"5a"}}' AS BLOB),3950914479);
INSERT INTO "records" VALUES(2,'546f6d','player',2,'546f6d',CAST('{"format":1,"clock":2,"record":{"kind":"player","id":"546f6d","name":"Tom","origin":"spelled","tag":"","alias":"Calm Cat","approved":false,"school_class":""}}' AS BLOB),2796099670);
INSERT INTO "records" VALUES(3,'4f776c','player',3,'4f776c',CAST('{"format":1,"clock":3,"record":{"kind":"player","id":"4f776c","name":"Owl","origin":"nickname","tag":"","alias":"","approved":true,"school_class":""}}' AS BLOB),3512764433);
INSERT INTO "records" VALUES(5,'r1','result',5,NULL,CAST('{"format":1,"clock":5,"record":{"kind":"result","id":"r1","play":{"game":"dice","mode":"duel","players":["4c656e61","546f6d"],"first":0,"moves":"10 1"},"scores":[10,1],"ranked":true,"at":"2026-06-01T10:00:00"}}' AS BLOB),2400837021);
INSERT INTO "records" VALUES(6,'r2','result',6,NULL,CAST('{"format":1,"clock":6,"record":{"kind":"result","id":"r2","play":{"game":"dice","mode":"duel","players":["4f776c",null],"first":0,"moves":"20 0"},"scores":[20,0],"ranked":true,"at":""}}' AS BLOB),3429754510);
INSERT INTO "records" VALUES(7,'r3','result',7,NULL,CAST('{"format":1,"clock":7,"record":{"kind":"result","id":"r3","play":{"game":"dice","mode":"duel","players":["546f6d"],"first":0,"moves":"27"},"scores":[27],"ranked":true,"at":""}}' AS BLOB),3552390271);
INSERT INTO "records" VALUES(8,'r4','result',8,NULL,CAST('{"format":1,"clock":8,"record":{"kind":"result","id":"r4","play":{"game":"dice","mode":"duel","players":["546f6d"],"first":0,"moves":"5"},"scores":[5],"ranked":true,"at":""}}' AS BLOB),3424300585);
INSERT INTO "records" VALUES(9,'n','rename',9,'4c656e61',CAST('{"format":1,"clock":9,"record":{"kind":"rename","id":"n","player":"4c656e61","name":"Çağla"}}' AS BLOB),2953104645);
INSERT INTO "records" VALUES(10,'a','approve',10,NULL,CAST('{"format":1,"clock":10,"record":{"kind":"approve","id":"a","player":"546f6d"}}' AS BLOB),2853831929);
INSERT INTO "records" VALUES(11,'h','hide',11,NULL,CAST('{"format":1,"clock":11,"record":{"kind":"hide","id":"h","player":"546f6d","hidden":true}}' AS BLOB),3374471030);
INSERT INTO "records" VALUES(12,'v','void',12,NULL,CAST('{"format":1,"clock":12,"record":{"kind":"void","id":"v","result":"r3"}}' AS BLOB),3150524279);
INSERT INTO "records" VALUES(13,'c','claim',13,NULL,CAST('{"format":1,"clock":13,"record":{"kind":"claim","id":"c","player":"4f776c","into":"4c656e61"}}' AS BLOB),1701447784);
INSERT INTO "records" VALUES(14,'k','clear',14,NULL,CAST('{"format":1,"clock":14,"record":{"kind":"clear","id":"k","records":["r4"]}}' AS BLOB),2586398754);
INSERT INTO "records" VALUES(15,'o','note',15,NULL,CAST('{"format":1,"clock":15,"record":{"kind":"note","id":"o","topic":"final","body":"bracket"}}' AS BLOB),3960202083);
INSERT INTO "records" VALUES(16,'f','freeze',16,NULL,CAST('{"format":1,"clock":16,"record":{"kind":"freeze","id":"f","frozen":true}}' AS BLOB),274231810);
INSERT INTO "records" VALUES(17,'e','erase',17,'476f6e65',CAST('{"format":1,"clock":17,"record":{"kind":"erase","id":"e","player":"476f6e65"}}' AS BLOB),3086745690);
CREATE INDEX by_kind ON records (kind, player);
CREATE INDEX by_clock ON records (clock);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('records',17);
COMMIT;
