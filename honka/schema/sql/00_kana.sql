-- Folding a spelling as honka.text does. Tests hold the two equal.

CREATE OR REPLACE FUNCTION kanji_forms(OUT old text, OUT modern text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT
        '丗乘亂亊亞亰佛來俠俱倂假傳僞價儉儘兒內兩冨冰凜剝剩劍劑劒劔勞勳勵勸區卷卽參吞吳吿哥啞單噓嚙嚴囊囑'
        '囘圈國圍圓圖團埜堯塡增墮壓壘壞壤壯壷壹壽奧奬姬娛孃學寢實寫寬寶將專對尙屆屛屢屬峯峽嵒嵜嶋嶌嶽巖巢'
        '帶幷廢廣廳彈彌彥徃徑從徵德恆悅惠惡惱愼慘應懷戀戰戲戶戾拂拔拜挾插揭搆搔搖搜摑擇擊擔據擧擴攝收效敍'
        '敎敕數斷旣晚晝曆曉曾會枩條梦梺棧楳榮槇槪樂樓樞樣橫檜檢櫻權歎歐歡步歲歷歸殘殼毆每氣沒泪涉淚淨淸淺'
        '渕渴溪溫滯滿潑潛澁澤濕濟濤濱瀧瀨灣烟焰燈燒營爐爭爲牕犧狀狹獨獵獸獻瑤甁產畧畫當疊瘦癡發盃盜盡眞硏'
        '碎碕祕祢祿禪禮禱稅稱稻穐穗穩穰窗竃竊竝笘篭簑簔簞簷籔粹絕絲經綠緖緣縣縱總繡繩繪繫繼續纖缺罐羣耻聰'
        '聲聽肅脉脫腦膽臈臟臺與舊舍舖舩艷艸芦莊莖莚菴萊萠萬蔣薰藏藝藥藪處虛號蛎螢蟬蟲蠅蠟蠧蠶蠻衞裝襃覺覽'
        '觀觸說謌謠證譯譽讀變讓讚豐豫貳賎賣賴贊踐蹟軀輕轉辭迯迹遙遞遲邉邊邨郞鄕鄰醉醫醬釀釋釼銳錄錢鍊鎭鐵'
        '鑄鑛閱關陷隨險隱隸雙雜雞霸靈靑靜頰顏顚顯飜飮餘餝餠騷驅驗驛髓體髙髮鬭鯵鳫鳬鴈鴬鷄鷗鸎鹽麥麴麵黃黑'
        '默點黨齊齋齒齡龍龜龝﨑𠮟𠮷',
        '世乗乱事亜京仏来侠倶併仮伝偽価倹侭児内両富氷凛剥剰剣剤剣剣労勲励勧区巻即参呑呉告歌唖単嘘噛厳嚢嘱'
        '回圏国囲円図団野尭填増堕圧塁壊壌壮壺壱寿奥奨姫娯嬢学寝実写寛宝将専対尚届屏屡属峰峡岩崎島島岳巌巣'
        '帯并廃広庁弾弥彦往径従徴徳恒悦恵悪悩慎惨応懐恋戦戯戸戻払抜拝挟挿掲構掻揺捜掴択撃担拠挙拡摂収効叙'
        '教勅数断既晩昼暦暁曽会松条夢麓桟梅栄槙概楽楼枢様横桧検桜権嘆欧歓歩歳歴帰残殻殴毎気没涙渉涙浄清浅'
        '淵渇渓温滞満溌潜渋沢湿済涛浜滝瀬湾煙焔灯焼営炉争為窓犠状狭独猟獣献瑶瓶産略画当畳痩痴発杯盗尽真研'
        '砕崎秘禰禄禅礼祷税称稲秋穂穏穣窓竈窃並苫籠蓑蓑箪檐薮粋絶糸経緑緒縁県縦総繍縄絵繋継続繊欠缶群恥聡'
        '声聴粛脈脱脳胆臘臓台与旧舎舗船艶草蘆荘茎筵庵莱萌万蒋薫蔵芸薬薮処虚号蠣蛍蝉虫蝿蝋蠹蚕蛮衛装褒覚覧'
        '観触説歌謡証訳誉読変譲讃豊予弐賤売頼賛践跡躯軽転辞逃跡遥逓遅辺辺村郎郷隣酔医醤醸釈剣鋭録銭錬鎮鉄'
        '鋳鉱閲関陥随険隠隷双雑鶏覇霊青静頬顔顛顕翻飲余飾餅騒駆験駅髄体高髪闘鰺雁鳧雁鶯鶏鴎鶯塩麦麹麺黄黒'
        '黙点党斉斎歯齢竜亀秋崎叱吉'
$$;

COMMENT ON FUNCTION kanji_forms IS 'Old and variant kanji, and in the same order their modern forms.';

CREATE OR REPLACE FUNCTION modern_kanji(spelling text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT translate(normalize(spelling, NFKC), old, modern) FROM kanji_forms()
$$;

COMMENT ON FUNCTION modern_kanji IS 'The text with its kanji in their modern forms: 櫻 becomes 桜.';

CREATE OR REPLACE FUNCTION plain_spelling(spelling text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    mark integer;
    width integer;
    repeated integer;
BEGIN
    spelling := translate(spelling, '゛゜', U&'\3099\309A');
    spelling := regexp_replace(spelling, '／[″”\u3099]?＼|[〳〴]〵|[〲〳〴]', '〱', 'g');
    spelling := lower(normalize(spelling, NFKC));
    IF spelling ~ '[^ぁ-ゖ]' THEN
        spelling := translate(
            modern_kanji(spelling),
            'ァアィイゥウェエォオカガキギクグケゲコゴサザシジスズセゼソゾタダチヂッツヅテデトドナニヌネノハバ'
            'パヒビピフブプヘベペホボポマミムメモャヤュユョヨラリルレロヮワヰヱヲンヴヵヶヽヾゞ〻□■',
            'ぁあぃいぅうぇえぉおかがきぎくぐけげこごさざしじすずせぜそぞただちぢっつづてでとどなにぬねのはば'
            'ぱひびぴふぶぷへべぺほぼぽまみむめもゃやゅゆょよらりるれろゎわゐゑをんゔゕゖゝゝゝ々〓〓'
        );
        spelling := regexp_replace(spelling, '[^[:alnum:]〓ゝ々〱ー]|[\u3099\u309A]', '', 'g');
    END IF;
    -- One mark at a time, since each may repeat what the last wrote out.
    LOOP
        mark := regexp_instr(spelling, '[ゝ々〱]');
        EXIT WHEN mark = 0;
        width := CASE WHEN substr(spelling, mark, 2) = '々々' AND mark > 2 THEN 2 ELSE 1 END;
        repeated := CASE WHEN substr(spelling, mark, 1) = '〱' THEN 2 ELSE width END;
        spelling := overlay(spelling PLACING right(left(spelling, mark - 1), repeated) FROM mark FOR width);
    END LOOP;
    RETURN spelling;
END
$$;

COMMENT ON FUNCTION plain_spelling IS
'The text in hiragana and modern kanji, without spaces or punctuation, and with repeat marks written out.';

CREATE OR REPLACE FUNCTION kana_key(spelling text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT translate(
        plain_spelling(spelling),
        'ぁぃぅぇぉがぎぐげござじずぜぞだぢっづでどばぱびぴぶぷべぺぼぽゃゅょゎゐゑをんゔゕゖ',
        'あいうえおかきくけこさしすせそたちつつてとははひひふふへへほほやゆよわいえおむうかけ'
    )
$$;

COMMENT ON FUNCTION kana_key IS
'The kana key of a phrase in kana: hiragana without voicing marks, with ゐゑをん as いえおむ. Kanji are not read: concordance() does that.';
