//! Tells the encodings of East Asia apart when a record's only text is a name or two.
//!
//! Such bytes are valid in several of them, and too few for a detector trained on prose. But names
//! are made of few characters, which a wrong encoding seldom gives.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS};

/// The characters that are commonest in names, ranks and results. Kana count too.
const FAMILIAR: &str = concat!(
    // Words of the game.
    "黑黒白方棋碁手段级級初二三四五六七八九十先胜勝负負盘盤目半子局赛賽战戰戦杯第名人本因坊",
    "흑백단급승패불계집반국기",
    // Chinese surnames.
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮",
    "邓鄧曹彭曾肖萧蕭田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金",
    "石廖贾賈夏韦韋邹鄒孟熊秦邱江尹薛雷侯龙龍史陶贺賀顾顧毛邵万萬钱錢严嚴戴孔向汤湯常古柯聂",
    "聶俞时時连連洪赖賴庄莊简簡施游朴申柳芮党",
    // Chinese given names.
    "伟偉强強军軍平明华華国國文建志永东東海波峰磊涛濤勇杰傑俊宇浩昊皓轩軒豪辉輝刚剛斌鹏鵬飞",
    "飛超亮力立成世昌小晓曉春天云雲新家嘉元正德清源洋阳陽光耀红紅丽麗芳敏静靜英玉兰蘭梅燕婷",
    "欣怡佳雅慧君美思一中大安宏鸿鴻庆慶祥瑞泽澤哲博凯凱航晨星廷庭振铭銘卫衛洁潔越勋勳诚誠",
    // Japanese names.
    "山川藤井木村野佐伊加鈴橋渡辺松岡原崎沢谷森池前後上下内西北島宮坂吉竹尾羽根依河福長久保",
    "太郎夫雄男彦秀治直樹裕和幸義信吾介也之道策栄実敬武紀里菜由香呉",
    // Korean names.
    "김이박최정강조윤장임한오서신권황안송류유전홍고문양손배허남심노하곽성차주우구민진지엄채원",
    "천방공현변염여나목영수준호훈희재동상철석용태경광병종창환혁규균근길대도명미범봉선세소숙순",
    "연예은인일자찬택학형혜화효",
);

/// The encoding in which `sample` reads most like names, if it is better than the `detected` one.
pub fn better_guess(sample: &[u8], detected: &'static Encoding) -> Option<&'static Encoding> {
    // A letter or two of an alphabet may well make one familiar character.
    let to_beat = if detected.is_single_byte() { 0.5 } else { familiar_share(sample, detected) };
    let shares = [EUC_JP, SHIFT_JIS, EUC_KR, BIG5, GBK].map(|it| (it, familiar_share(sample, it)));
    let (best, share) = shares.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (share > to_beat && share >= 0.5).then_some(best)
}

/// Of the characters outside ASCII. One that touches a Latin letter is likely an accented one.
fn familiar_share(sample: &[u8], encoding: &'static Encoding) -> f32 {
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(sample) else {
        return 0.0;
    };
    let text: Vec<_> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let wide = || text.windows(3).filter(|around| !around[1].is_ascii());
    let is_familiar = |around: &&[char]| {
        !around.iter().any(char::is_ascii_alphabetic)
            && (FAMILIAR.contains(around[1]) || ('ぁ'..='ー').contains(&around[1]))
    };
    wide().filter(is_familiar).count() as f32 / wide().count().max(1) as f32
}
